//! The known ways in which jsdom's parser departs from html5ever and the standard.

use std::fmt::Write;

use crate::difference::{Difference, compare};
use crate::reference::{Dom, Node};

pub const SELECT: &str = "jsdom drops most tags inside `select`, as the standard did before 2025";
const STRAY_TEXT: &str = "jsdom puts text that stands directly in a table after the table, and not before it";
const REPEATED_TAG: &str = "jsdom lets a repeated `html` or `body` tag overwrite the first one's attributes";
const CAUSES: [&str; 3] = [SELECT, STRAY_TEXT, REPEATED_TAG];

/// The causes that account for all that differs between the trees, or the first difference that none accounts for.
pub fn explain(ours: &Dom, theirs: &Dom) -> Result<Vec<&'static str>, Difference> {
    let compare_but_for = |causes: &[&str]| {
        let [ours, theirs] = [ours, theirs].map(|dom| {
            let mut out = String::new();
            dom.nodes().take(1).for_each(|document| write(document, causes, &mut out));
            out
        });
        compare("parse tree", [("html5ever", &ours), ("jsdom", &theirs)])
    };
    compare_but_for(&CAUSES)?;
    let is_needed = |cause: &&str| {
        let others: Vec<_> = CAUSES.into_iter().filter(|other| other != cause).collect();
        compare_but_for(&others).is_err()
    };
    let needed: Vec<_> = CAUSES.into_iter().filter(is_needed).collect();
    // With no cause needed, the trees are equal and explain nothing.
    compare("known causes", [("found", if needed.is_empty() { "none" } else { "some" }), ("expected", "some")])?;
    Ok(needed)
}

/// The page without the tags that jsdom drops. One that is left open, such as `<a>`, is opened again after its `select`,
/// where the trees cannot tell its cause.
pub fn without_tags_in_select(html: &str) -> String {
    let mut is_in_select = false;
    let (start, rest) = html.split_at(html.find('<').unwrap_or(html.len()));
    let pieces = rest.split('<').skip(1).map(|piece| {
        let name = piece.split(|c: char| c == '>' || c.is_whitespace()).next().unwrap_or_default().to_lowercase();
        is_in_select = name == "select" || (is_in_select && name != "/select");
        let is_dropped = is_in_select && !["select", "option", "optgroup"].contains(&name.trim_start_matches('/'));
        piece.split_once('>').filter(|_| is_dropped).map_or_else(|| format!("<{piece}"), |(_, text)| text.to_owned())
    });
    start.to_owned() + &pieces.collect::<String>()
}

/// Writes a tree without the details that `causes` can change.
fn write(node: Node<'_>, causes: &[&str], out: &mut String) {
    if !node.is_element() && node.parent().is_some() {
        let _ = write!(out, "{:?}", (node.text(), node.comment()));
        return;
    }
    let may_be_overwritten = causes.contains(&REPEATED_TAG) && node.is_any(&["html", "body"]);
    let _ = write!(out, "<{}", node.local_name());
    for (name, value) in node.attributes() {
        let _ = write!(out, " {name}={:?}", if may_be_overwritten { "" } else { value });
    }
    out.push('>');
    if causes.contains(&STRAY_TEXT) && node.children().any(|child| child.is("table")) {
        let mut chars: Vec<char> = node.children().filter_map(Node::text).flat_map(str::chars).collect();
        chars.sort_unstable();
        out.extend(chars);
        node.children().filter(|child| child.text().is_none()).for_each(|child| write(child, causes, out));
    } else if !(causes.contains(&SELECT) && node.is("select")) {
        node.children().for_each(|child| write(child, causes, out));
    }
    out.push_str("</>");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn explained(ours: &str, theirs: &str) -> Option<Vec<&'static str>> {
        explain(&Dom::parse(ours, true), &Dom::parse(theirs, true)).ok()
    }

    #[test]
    fn each_cause_is_named_only_where_it_applies() {
        assert_eq!(explained("<select><b>a</b></select>", "<select>a</select>"), Some(vec![SELECT]));
        assert_eq!(explained("a<table></table>", "<table></table>a"), Some(vec![STRAY_TEXT]));
        assert_eq!(explained("<body id=a>", "<body id=b>"), Some(vec![REPEATED_TAG]));
    }

    #[test]
    fn only_tags_that_jsdom_drops_are_taken_out() {
        let page = "a<b><SELECT id=c><option><a href=d>e</option></select><i>f";
        assert_eq!(without_tags_in_select(page), page.replace("<a href=d>", ""));
    }

    #[test]
    fn a_known_cause_does_not_excuse_another_difference() {
        assert_eq!(explained("<select><b>a</b></select>b", "<select>a</select>c"), None);
        assert_eq!(explained("a<table></table>", "<table></table>b"), None);
        assert_eq!(explained("a", "a"), None);
    }
}
