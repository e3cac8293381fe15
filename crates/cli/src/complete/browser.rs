//! Has an installed Chromium run a page's scripts.

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use url::Url;

use super::Located;
use crate::failure::Failure;
use crate::http::body::read_limited;
use crate::http::{self, Fetcher, Hosts};

/// A page's timers run this far ahead, at full speed, and stand still while it waits for the network.
const SCRIPT_TIME: &str = "--virtual-time-budget=10000";
const FLAGS: [&str; 10] = [
    "--headless",
    "--dump-dom",
    "--window-size=1280,1024",
    "--blink-settings=imagesEnabled=false",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    SCRIPT_TIME,
];

/// Checks `--browser`. A bare name is left for the system to look up.
pub(super) fn program(given: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(given);
    match path.is_file() || path.components().count() == 1 {
        true => Ok(path),
        false => Err("there is no such program; give the path of Chromium or Chrome".to_owned()),
    }
}

pub(super) struct Browser {
    program: PathBuf,
    user_agent: String,
    seconds: u32,
    /// One browser for each core.
    running: Hosts,
}

impl Browser {
    pub fn new(program: PathBuf, fetching: &http::Settings) -> Self {
        let running = Hosts::new(thread::available_parallelism().map_or(1, NonZero::get));
        Self { program, user_agent: fetching.user_agent.clone(), seconds: fetching.seconds(), running }
    }

    /// The page's HTML once its scripts have run.
    pub fn render(&self, found: &Located, fetcher: &Fetcher) -> Result<String, Failure> {
        let _running = self.running.turn("");
        let profile = tempfile::tempdir().map_err(|cause| self.failure(cause))?;
        match &found.place {
            Some(url) if url.scheme() != "file" => fetcher.in_turn(url, || self.dump(url, profile.path())),
            Some(url) if !url.path().to_ascii_lowercase().ends_with(".gz") => self.dump(url, profile.path()),
            _ => {
                let copy = profile.path().join("page.html");
                std::fs::write(&copy, found.page.bytes()).map_err(|cause| self.failure(cause))?;
                self.dump(&Url::from_file_path(copy).map_err(|()| self.failure("it has no folder"))?, profile.path())
            }
        }
    }

    fn dump(&self, url: &Url, profile: &Path) -> Result<String, Failure> {
        let mut command = Command::new(&self.program);
        command.args(FLAGS).arg(format!("--user-agent={}", self.user_agent));
        command.arg(format!("--user-data-dir={}", profile.display()));
        // It does not start as root with its sandbox on. The folder is new, so its owner is who we run as.
        #[cfg(unix)]
        if profile.metadata().is_ok_and(|folder| std::os::unix::fs::MetadataExt::uid(&folder) == 0) {
            command.arg("--no-sandbox");
        }
        command.arg(url.as_str()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|cause| self.failure(cause))?;
        let (output, (sender, dumped)) = (child.stdout.take(), mpsc::channel());
        thread::spawn(move || {
            let unread = |cause: io::Error| Failure::new("browser", cause.to_string());
            sender.send(output.map(|output| read_limited(output, unread)))
        });
        let outcome = dumped.recv_timeout(Duration::from_secs(self.seconds.into()));
        // It may have ended already.
        let _ = (child.kill(), child.wait());
        match outcome {
            Ok(Some(Ok(html))) if !html.trim_ascii().is_empty() => Ok(String::from_utf8_lossy(&html).into_owned()),
            Ok(Some(Err(failure))) => Err(failure),
            Ok(_) => Err(self.failure("it gave no HTML; check that it is Chromium or Chrome, and that it starts")),
            Err(_) => Err(self.failure(format_args!("it did not finish in {} s; raise `--timeout`", self.seconds))),
        }
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        let program = self.program.display();
        Failure::new("browser", format!("this JavaScript shell cannot be rendered by `--browser` {program}: {cause}"))
    }
}
