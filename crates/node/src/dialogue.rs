//! Work that needs JavaScript along the way: a batch's next page, or the caller's count of tokens.
//!
//! The work runs on a thread of its own and says one thing at a time, as JSON: a question, a result, or that it is
//! done. JavaScript answers each before it hears the next. No thread of libuv's pool ever waits for JavaScript, so a
//! dialogue that is abandoned holds up neither the pool nor the process's exit.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use napi::bindgen_prelude::{AsyncTask, Either3};
use napi_derive::napi;
use pagelens::binding::{Call, Failure, check_batch, compile, guard, js_options, js_reply, to_value};
use pagelens::{Extractor, Page};
use serde_json::json;

use crate::{Base, GivenPage, Pending, owned};

const WANTS_PAGE: &str = r#"{"wantsPage":true}"#;
const DONE: &str = r#"{"done":true}"#;

enum Answer {
    Page(Page),
    Count(u32),
    CounterFailed(String),
    Nothing,
}

/// The work's end of the dialogue. The lock keeps each answer with its question when several threads ask.
#[derive(Clone)]
struct Speaker(Arc<Mutex<(Sender<String>, Receiver<Answer>)>>);

impl Speaker {
    /// Gives `None` once JavaScript has hung up.
    fn say(&self, message: String) -> Option<Answer> {
        let line = self.0.lock().ok()?;
        line.0.send(message).ok()?;
        line.1.recv().ok()
    }

    fn extractor(&self, base: Option<&Extractor>, json: &str, counts: bool) -> Result<Extractor, Failure> {
        let (options, speaker) = (js_options(base, json)?, self.clone());
        let count = move |text: &str| match speaker.say(json!({ "count": text }).to_string()) {
            Some(Answer::Count(count)) => Ok(count as usize),
            Some(Answer::CounterFailed(cause)) => Err(cause),
            _ => Err("the call was abandoned".to_owned()),
        };
        Ok(compile(base, if counts { options.count_tokens(count) } else { options })?)
    }
}

/// JavaScript's end of the dialogue.
#[napi]
pub struct Dialogue {
    messages: Arc<Mutex<Receiver<String>>>,
    answers: Option<Sender<Answer>>,
}

#[napi]
impl Dialogue {
    /// A call with the caller's own count of tokens.
    #[napi(factory, catch_unwind)]
    pub fn call(base: &Base, name: String, pages: Vec<GivenPage>, options: String) -> napi::Result<Self> {
        let (base, pages) = (base.extractor.clone(), owned(pages));
        Self::start(move |speaker| {
            speaker.say(js_reply(guard(|| {
                Call::named(&name)?.run(&speaker.extractor(base.as_ref(), &options, true)?, pages)
            })));
        })
    }

    /// `extract_many`. Its first result is that of checking the options.
    #[napi(factory, catch_unwind)]
    pub fn batch(base: &Base, options: String, jobs: u32, counts: bool) -> napi::Result<Self> {
        let base = base.extractor.clone();
        Self::start(move |speaker| {
            let extractor = guard(|| Ok(check_batch(speaker.extractor(base.as_ref(), &options, counts)?)?));
            speaker.say(js_reply(extractor.clone().map(|_| ().into())));
            let Ok(extractor) = extractor else { return };
            let pages = std::iter::from_fn(|| match speaker.say(WANTS_PAGE.to_owned())? {
                Answer::Page(page) => Some(page),
                _ => None,
            });
            let mut outcomes = extractor.extract_many(pages).jobs(jobs as usize);
            while let Some(outcome) = guard(|| outcomes.next().map(to_value).transpose()).transpose()
                && speaker.say(js_reply(outcome)).is_some()
            {}
        })
    }

    /// Blocks until the next message.
    #[napi(catch_unwind)]
    pub fn hear(&self) -> String {
        next_message(&self.messages)
    }

    /// Waits for the next message off the main thread.
    #[napi(catch_unwind)]
    pub fn hear_async(&self) -> AsyncTask<Pending> {
        let messages = Arc::clone(&self.messages);
        Pending::task(move || next_message(&messages))
    }

    /// Answers the last message with a count, why there is none, a page, or nothing.
    #[napi(catch_unwind)]
    pub fn answer(&self, answer: Option<Either3<u32, String, GivenPage>>) {
        let answer = match answer {
            Some(Either3::A(count)) => Answer::Count(count),
            Some(Either3::B(cause)) => Answer::CounterFailed(cause),
            Some(Either3::C(page)) => Answer::Page(page.into()),
            None => Answer::Nothing,
        };
        if let Some(answers) = &self.answers {
            // If the work has ended, the next message says so.
            let _ = answers.send(answer);
        }
    }

    /// Lets the work's threads end now, not when this object is collected.
    #[napi(catch_unwind)]
    pub fn hang_up(&mut self) {
        self.answers = None;
    }

    fn start(work: impl FnOnce(&Speaker) + Send + 'static) -> napi::Result<Self> {
        let ((said, messages), (answers, heard)) = (channel(), channel());
        let speaker = Speaker(Arc::new(Mutex::new((said, heard))));
        thread::Builder::new().name("pagelens".to_owned()).spawn(move || work(&speaker))?;
        Ok(Self { messages: Arc::new(Mutex::new(messages)), answers: Some(answers) })
    }
}

fn next_message(messages: &Mutex<Receiver<String>>) -> String {
    messages.lock().ok().and_then(|messages| messages.recv().ok()).unwrap_or_else(|| DONE.to_owned())
}
