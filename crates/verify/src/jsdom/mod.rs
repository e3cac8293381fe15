//! Drives the second reference, `crates/verify/jsdom`, and compares the core with it.

mod causes;

use anyhow::Result;
use serde_json::{Value, json};

use crate::check::{Mode, core_text, name_of, or_no_match, text_of};
use crate::difference::compare;
use crate::pages::Verdict;
use crate::reference::{self, Dom, Reading, Selector};
use crate::script::Script;

/// Node, with jsdom loaded.
pub struct Jsdom(Script);

impl Jsdom {
    /// Starts Node, and waits until it has loaded jsdom.
    pub fn start() -> Result<Self> {
        Script::start("jsdom/main.js", "cannot load jsdom; run `npm ci` in crates/verify/jsdom").map(Self)
    }

    /// Compares the core's literal text with jsdom's under each reading.
    ///
    /// A difference is put down to the parsers only if the Rust reference gives the core's text from html5ever's tree
    /// and jsdom's text from jsdom's tree, and known causes account for all that differs between the two trees.
    /// Or else the texts must agree once the tags that jsdom drops are taken out of the page.
    pub fn check(&mut self, page: &[u8], readings: &[Reading]) -> Result<Verdict> {
        let html = reference::decode(page);
        let css = |selector: &Option<Selector>| selector.as_ref().map(ToString::to_string);
        let asked = readings.iter().map(|it| json!({ "selector": css(&it.selector), "exclude": css(&it.exclude), "imageCaption": it.image_caption }));
        let answer = self.0.ask(&json!({ "html": html, "readings": asked.collect::<Value>() }))?;
        let mut verdict = Verdict::Identical;
        for (index, reading) in readings.iter().enumerate() {
            let ours = core_text(page, reading, Mode::Literal);
            let theirs = or_no_match(answer["texts"][index].as_str().map(str::to_owned));
            let Err(difference) = compare(&name_of(reading), [("pagelens", &ours), ("jsdom", &theirs)]) else {
                continue;
            };
            let parsed = self.0.ask(&json!({ "html": html }))?;
            let their_dom = Dom::from_json(&parsed["nodes"]);
            let our_dom = Dom::parse(&html, true);
            if text_of(&our_dom, reading) != ours || text_of(&their_dom, reading) != theirs {
                return Ok(Verdict::Different(difference));
            }
            match causes::explain(&our_dom, &their_dom) {
                Ok(causes) => verdict = Verdict::Explained(causes.into_iter().map(str::to_owned).collect()),
                Err(difference) => {
                    let plain = causes::without_tags_in_select(&html);
                    let agree = plain != html && matches!(self.check(plain.as_bytes(), readings)?, Verdict::Identical);
                    return Ok(if agree {
                        Verdict::Explained(vec![causes::SELECT.to_owned()])
                    } else {
                        Verdict::Different(difference)
                    });
                }
            }
        }
        Ok(verdict)
    }
}
