//! Compares the core's words with those of Chromium's `innerText`, through `crates/verify/chromium`.

use anyhow::Result;
use serde_json::{Value, json};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::check::{Mode, core_text};
use crate::difference::compare;
use crate::pages::Verdict;
use crate::reference::{self, Reading};
use crate::script::Script;

/// Of each side of a difference, so that both fit on a line.
const MAX_SHOWN_CHARS: usize = 80;

/// A browser that runs no page's scripts and fetches nothing.
pub struct Chromium(Script);

impl Chromium {
    /// Starts the browser that `$CHROMIUM` names, or else Playwright's own.
    pub fn start() -> Result<Self> {
        let remedy = "cannot start Chromium; run `npm ci --ignore-scripts`, and set CHROMIUM to the browser's path";
        Script::start("chromium/main.mjs", remedy).map(Self)
    }

    /// Literal text passes if it has Chromium's words once the known causes are taken out of the page. For ordinary
    /// text nothing is excused, and every difference is listed.
    pub fn check(&mut self, page: &[u8], mode: Mode) -> Result<Verdict> {
        let answer = self.0.ask(&json!({ "html": reference::decode(page), "adjust": mode == Mode::Literal }))?;
        let words_in = |answer: &Value| words(answer["text"].as_str().unwrap_or_default());
        let (ours, mut theirs) = (words(&core_text(page, &Reading::default(), mode)), words_in(&answer));
        if ours == theirs {
            return Ok(Verdict::Identical);
        }
        if mode == Mode::Ordinary {
            return Ok(Verdict::Broken(format!("words differ{}", differences(&ours, &theirs))));
        }
        let mut causes = Vec::new();
        for step in answer["steps"].as_array().into_iter().flatten() {
            if std::mem::replace(&mut theirs, words_in(step)) != theirs {
                causes.extend(step["cause"].as_str().map(str::to_owned));
            }
        }
        let outcome = compare("text, but for known causes,", [("pagelens", &ours), ("Chromium", &theirs)]);
        Ok(outcome.map_or_else(Verdict::Different, |()| Verdict::Explained(causes)))
    }
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A line for each run of words that differs: its kind, Chromium's words and ours.
fn differences(ours: &str, theirs: &str) -> String {
    let [ours, theirs] = [ours, theirs].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let shown = |words: &[&str]| words.join(" ").chars().take(MAX_SHOWN_CHARS).collect::<String>();
    let lines = capture_diff_slices(Algorithm::Patience, &theirs, &ours).into_iter().filter_map(|run| {
        let (theirs, ours) = (&theirs[run.old_range()], &ours[run.new_range()]);
        let kind = match run.tag() {
            DiffTag::Equal => return None,
            DiffTag::Delete => "missing",
            DiffTag::Insert => "extra",
            DiffTag::Replace if theirs.concat() != ours.concat() => "changed",
            DiffTag::Replace if theirs.len() > ours.len() => "glued",
            DiffTag::Replace => "split",
        };
        Some(format!("\n  {kind}: {:?} → {:?}", shown(theirs), shown(ours)))
    });
    lines.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_difference_has_its_kind() {
        let expected = r#"
  missing: "a" → ""
  glued: "b c" → "bc"
  split: "de" → "d e"
  changed: "f" → "g"
  extra: "" → "h i""#;
        assert_eq!(super::differences("1 bc 2 d e 3 g 4 h i", "a 1 b c 2 de 3 f 4"), expected);
    }
}
