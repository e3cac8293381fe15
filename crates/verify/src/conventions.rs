//! Ties the ordinary text of a page to the reference's literal text, a named convention at a time.

use anyhow::{Result, ensure};
use pagelens::internal::without_conventions;

use crate::check::{Mode, core_text, options, text_of};
use crate::difference::compare;
use crate::pages::Verdict;
use crate::reference::{self, Dom, Reading};

/// Names the conventions that account for all that differs between the two texts.
pub fn check(page: &[u8], reading: &Reading) -> Result<Verdict> {
    let literal = text_of(&Dom::parse(&reference::decode(page), true), reading);
    let options = options(reading, Mode::Ordinary);
    trace(&core_text(page, reading, Mode::Ordinary), &literal, |off| Ok(without_conventions(page, &options, off)?))
}

/// `read` gives the text with some conventions off, and the others that the page gave cause to follow. Only those
/// are switched off, so a change that is made without naming its convention is left over at the end.
fn trace(ordinary: &str, literal: &str, read: impl Fn(&[String]) -> Result<(String, Vec<String>)>) -> Result<Verdict> {
    let (mut off, mut causes) = (Vec::new(), Vec::new());
    let (mut text, mut met) = read(&off)?;
    if let Err(difference) = compare("text with every convention", [("extract", ordinary), ("traced", &text)]) {
        return Ok(Verdict::Different(difference));
    }
    while let Some(id) = met.first().cloned() {
        ensure!(!off.contains(&id), "`{id}` is followed though it is off");
        off.push(id.clone());
        let before = text;
        (text, met) = read(&off)?;
        causes.extend((text != before).then_some(id));
    }
    Ok(match compare("text with no convention left", [("pagelens", &text), ("reference", literal)]) {
        Err(difference) => Verdict::Different(difference),
        Ok(()) if ordinary == literal => Verdict::Identical,
        Ok(()) => Verdict::Explained(causes),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `idle` is met but changes nothing, and `marks` adds a mark.
    fn read(text: &str, off: &[String]) -> Result<(String, Vec<String>)> {
        let met: Vec<_> = ["idle", "marks"].map(str::to_owned).into_iter().filter(|id| !off.contains(id)).collect();
        Ok((format!("{text}{}", if met.iter().any(|id| id == "marks") { "^" } else { "" }), met))
    }

    #[test]
    fn only_a_convention_that_changes_the_text_is_named() {
        let verdict = trace("a^", "a", |off| read("a", off)).unwrap();
        assert!(matches!(&verdict, Verdict::Explained(causes) if causes == &["marks"]), "{verdict:?}");
    }

    #[test]
    fn a_change_under_no_name_is_a_difference() {
        assert!(matches!(trace("A^", "a", |off| read("A", off)), Ok(Verdict::Different(_))));
        assert!(matches!(trace("A^", "a", |off| read("a", off)), Ok(Verdict::Different(_))));
    }
}
