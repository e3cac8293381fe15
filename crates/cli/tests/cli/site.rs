//! A site on loopback that can be edited, answers conditional requests, and notes what it was asked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use pagelens::binding::fingerprint;

use crate::server::{HTML, response, serve};
use crate::support::Run;

#[derive(Clone, Default)]
pub struct Site {
    pub url: String,
    files: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    /// Each path, and whether a page or file was sent for it.
    log: Arc<Mutex<Vec<(String, bool)>>>,
}

/// A page with a text of its own, and these links.
pub fn linking(name: &str, links: &[&str]) -> String {
    let links: String = links.iter().map(|link| format!("<a href='{link}'>More</a> ")).collect();
    format!(
        "<title>{name}</title><nav>{links}</nav><main><h1>{name}</h1><p>This page is about {name}, and about nothing else that the harbour has to offer.</main>"
    )
}

impl Site {
    pub fn new() -> Self {
        Self::making_up(|_| None)
    }

    /// `invent` gives the pages that have not been put there.
    pub fn making_up(invent: impl Fn(&str) -> Option<String> + Send + Sync + 'static) -> Self {
        let site = Self::default();
        let own = site.clone();
        let url = serve(move |request| {
            let file = own.files.lock().unwrap().get(&request.path).cloned();
            let mut answer = file
                .or_else(|| invent(&request.path).map(|html| response(200, &[HTML], html)))
                .unwrap_or(response(404, &[], ""));
            let (tag, is_file) = (format!("W/\"{}\"", fingerprint(&answer)), answer.starts_with(b"HTTP/1.1 200"));
            let is_known = request.headers.contains(&format!("if-none-match: {tag}"));
            own.log.lock().unwrap().push((request.path.clone(), is_file && !is_known));
            let line_end = answer.iter().position(|&byte| byte == b'\n').unwrap() + 1;
            answer.splice(line_end..line_end, format!("ETag: {tag}\r\n").bytes());
            if is_known { response(304, &[], "") } else { answer }
        });
        Self { url, ..site }
    }

    pub fn put(&self, path: &str, response: Vec<u8>) -> &Self {
        self.files.lock().unwrap().insert(path.to_owned(), response);
        self
    }

    /// `@` stands for the site's address.
    pub fn file(&self, path: &str, content_type: &str, text: &str) -> &Self {
        self.put(path, response(200, &[&format!("Content-Type: {content_type}")], text.replace('@', &self.url)))
    }

    pub fn html(&self, path: &str, html: &str) -> &Self {
        self.file(path, "text/html", html)
    }

    pub fn page(&self, path: &str, links: &[&str]) -> &Self {
        self.html(path, &linking(path, links))
    }

    pub fn remove(&self, path: &str) -> &Self {
        self.files.lock().unwrap().remove(path);
        self
    }

    /// The paths that were asked for since the last call, and those of them that were sent.
    pub fn asked_and_sent(&self) -> (Vec<String>, Vec<String>) {
        let log = std::mem::take(&mut *self.log.lock().unwrap());
        let sent = log.iter().filter(|(_, is_sent)| *is_sent).map(|(path, _)| path.clone()).collect();
        (log.into_iter().map(|(path, _)| path).collect(), sent)
    }

    /// The path of each JSON line's source.
    #[track_caller]
    pub fn paths(&self, run: &Run) -> Vec<String> {
        run.ok();
        run.column("source").iter().map(|source| source.replace(&self.url, "")).collect()
    }
}
