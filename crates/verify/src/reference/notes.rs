//! Footnotes and the links that refer to them.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::terms::{HEADINGS, ink};
use super::view::Shown;

/// The numbers of references and of notes, by their index in the view.
#[derive(Default)]
pub struct Notes {
    pub references: HashMap<usize, usize>,
    pub notes: HashMap<usize, usize>,
    /// The `dt` elements that number notes, and the brackets around references.
    terms: HashSet<usize>,
    /// For each note, the label of its first reference.
    labels: HashMap<usize, String>,
}

impl Notes {
    pub fn find(root: Shown<'_>) -> Self {
        let mut targets = HashMap::new();
        for shown in std::iter::once(root).chain(root.descendants()) {
            let names = [shown.node().attribute("id"), shown.node().attribute("name").filter(|_| shown.is("a"))];
            for name in names.into_iter().flatten() {
                targets.entry(name).or_insert(shown);
            }
        }
        let mut found = Self::default();
        let mut earlier: Vec<Shown<'_>> = Vec::new();
        for link in root.descendants() {
            let Some((target, note)) = note_of(link, &targets) else { continue };
            if let Entry::Vacant(number) = found.notes.entry(note.index) {
                if earlier.iter().any(|&other| other.contains(note) || note.contains(other)) {
                    continue;
                }
                earlier.push(note);
                number.insert(earlier.len());
            }
            found.terms.extend(target.is("dt").then_some(target.index));
            if let Some(sup) = link.parent().filter(|parent| parent.is("sup"))
                && let [before, _, after] = sup.children().collect::<Vec<_>>()[..]
                && (before.node().text(), after.node().text()) == (Some("["), Some("]"))
            {
                found.terms.extend([before.index, after.index]);
            }
            found.labels.entry(note.index).or_insert(link.node().label());
            found.references.insert(link.index, found.notes[&note.index]);
        }
        found
    }

    /// A text without the number that it starts a note with.
    pub fn without_number<'t>(&self, shown: Shown<'_>, text: &'t str) -> &'t str {
        let Some(note) = shown.ancestors().find(|outer| self.notes.contains_key(&outer.index)) else { return text };
        let is_written = |inner: &Shown<'_>| {
            let mut outwards = std::iter::once(*inner).chain(inner.ancestors().filter(|&outer| note.contains(outer)));
            inner.node().text().is_some() && inner.size() > 0 && !outwards.any(|it| self.leaves_out(it))
        };
        let number = bare(&self.labels[&note.index]);
        let forms = [format!("[{number}]"), format!("({number})"), format!("{number}."), ".".to_owned()];
        let rest =
            forms.iter().find_map(|form| text.trim_start().strip_prefix(form)?.strip_prefix(char::is_whitespace));
        rest.filter(|rest| ink(rest).next().is_some())
            .filter(|_| note.descendants().find(is_written).is_some_and(|first| first.index == shown.index))
            .unwrap_or(text)
    }

    /// Whether this is a note's own number, or its link back to the text.
    pub fn leaves_out(&self, shown: Shown<'_>) -> bool {
        if self.terms.contains(&shown.index) {
            return true;
        }
        let is_note = |outer: &Shown<'_>| self.notes.contains_key(&outer.index);
        let Some(note) = shown.ancestors().take_while(|_| !self.notes.is_empty()).find(is_note) else { return false };
        let is_own_number = |inner: Shown<'_>| {
            let mut before = note.descendants().take_while(|other| other.index < inner.index);
            inner.is_any(&["sup", "span"])
                && note.contains(inner)
                && bare(&inner.node().label()) == bare(&self.labels[&note.index])
                && !before.any(|other| other.node().text().is_some() && other.size() > 0)
        };
        let is_apparatus = |inner: Shown<'_>| {
            !self.references.contains_key(&inner.index)
                && inner.size() < note.size()
                && (leads_back(inner) || is_own_number(inner))
        };
        let mut texts = note.descendants().filter(|inner| inner.node().text().is_some() && inner.size() > 0);
        is_apparatus(shown) && texts.any(|text| !text.ancestors().any(is_apparatus))
    }
}

fn leads_back(shown: Shown<'_>) -> bool {
    let node = shown.node();
    let is_back_sign = |label: &str| !label.is_empty() && label.chars().all(|c| "↩↑⤴^\u{fe0e}\u{fe0f}".contains(c));
    node.has_role(&["doc-backlink"])
        || node.has_class(&["label", "footnote-number"])
        || node.class_mentions(&["backlink", "backref"])
        || (shown.is("a")
            && node.value("href").contains('#')
            && (is_marker(&node.label()) || is_back_sign(&node.label())))
}

fn note_of<'a>(link: Shown<'a>, targets: &HashMap<&str, Shown<'a>>) -> Option<(Shown<'a>, Shown<'a>)> {
    let (_, fragment) = link.node().value("href").split_once('#').filter(|_| link.is("a"))?;
    let label = link.node().label();
    let looks_like_reference = link.parent().is_some_and(|parent| parent.is("sup"))
        || link.descendants().any(|inner| inner.is("sup"))
        || link.node().has_role(&["doc-noteref"])
        || link.node().class_mentions(&["footnote"])
        || label.starts_with('[');
    let is_in_code = link.is_code_block() || link.ancestors().any(Shown::is_code_block);
    if fragment.is_empty() || !is_marker(&label) || !looks_like_reference || is_in_code {
        return None;
    }

    let target = *targets.get(fragment).filter(|target| target.index >= link.end())?;
    let is_numbering = target.is("dt") && is_marker(&target.node().label());
    let next = target.parent()?.children().find(|next| next.index > target.index && next.node().text().is_none());
    let note = if let Some(definition) = next.filter(|next| is_numbering && next.is("dd")) {
        definition
    } else if target.is_block() {
        target
    } else {
        target.ancestors().find(|ancestor| ancestor.is_block())?
    };
    let mut before_target = note.descendants().take_while(|inner| inner.index < target.index);
    let is_note = !before_target.any(|inner| inner.node().text().is_some() && inner.size() > 0)
        && (note.is_any(&["li", "p", "div", "aside", "dd"])
            || (note.is("table") && note.node().has_class(&["footnote"])))
        && note.index >= link.end()
        && note.size() > link.size()
        && !note.descendants().any(|inner| inner.is_any(HEADINGS))
        && !note.ancestors().any(|outer| outer.is("table") || outer.is_any(HEADINGS) || outer.is_code_block());
    is_note.then_some((target, note))
}

fn bare(label: &str) -> &str {
    let between = |open, close| label.strip_prefix(open)?.strip_suffix(close);
    between('[', ']').or(between('(', ')')).or(label.strip_suffix('.')).unwrap_or(label)
}

fn is_marker(label: &str) -> bool {
    let is_number = |text: &str| (1..=3).contains(&text.len()) && text.chars().all(|c| c.is_ascii_digit());
    match bare(label).chars().collect::<Vec<_>>()[..] {
        ['a'..='z' | '*' | '†' | '‡'] => true,
        ref chars if (2..=5).contains(&chars.len()) && chars.iter().all(|&c| "ivx".contains(c)) => true,
        _ => ["", "note", "Note", "nb", "注"].iter().any(|word| bare(label).strip_prefix(word).is_some_and(is_number)),
    }
}
