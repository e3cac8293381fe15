//! Cuts a page at several budgets, and has pulldown-cmark judge the parts against the whole.

use anyhow::{Context as _, Result, bail, ensure};
use pagelens::{Extraction, Extractor, Html, Keep, Options, Warning, WarningCode};
use pulldown_cmark::{Event, Options as Extensions, Parser, Tag, TagEnd};

use crate::pages::Verdict;

/// In characters.
pub const BUDGETS: [usize; 4] = [500, 1500, 8000, 12_000];

const MARKER: &str = "\n\n[… truncated";
const EXTENSIONS: Extensions = Extensions::ENABLE_TABLES
    .union(Extensions::ENABLE_STRIKETHROUGH)
    .union(Extensions::ENABLE_FOOTNOTES)
    .union(Extensions::ENABLE_TASKLISTS)
    .union(Extensions::ENABLE_MATH);

/// What a reader gets from Markdown. A broken construct shows as stray marks, or as text in the wrong place.
#[derive(Clone, Debug, PartialEq)]
enum Atom {
    Char(char, Place),
    Address(Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Prose,
    Heading,
    Code,
    Math,
    Html,
    TableHeader,
    TableBody,
}

/// [`check`] on a page's main content, at each of [`BUDGETS`].
pub fn judge(page: &[u8]) -> Verdict {
    let outcome = check(page, &Options::default().url("https://example.com/folder/page"), &BUDGETS);
    outcome.map_or_else(|reason| Verdict::Broken(format!("{reason:#}")), |()| Verdict::Identical)
}

/// What `extract` gives for each cursor in turn.
///
/// # Errors
/// Those of `extract`.
pub fn all_parts<'a>(html: impl Into<Html<'a>>, options: &Options) -> Result<Vec<Extraction>, pagelens::Error> {
    let (html, extractor) = (html.into(), Extractor::new(options)?);
    let mut parts = vec![extractor.extract(html)?];
    while let Some(cursor) = parts.last().and_then(|part| part.next_cursor.clone()) {
        parts.push(extractor.with(|options| options.cursor(cursor))?.extract(html)?);
    }
    Ok(parts)
}

/// Checks truncation at both settings of `keep`, cursors and chunks: nothing over budget, broken, lost or repeated, and
/// at least 80% of the budget used by truncation.
pub fn check(page: &[u8], options: &Options, budgets: &[usize]) -> Result<()> {
    let whole = pagelens::extract(page, options)?;
    let atoms = atoms(&whole.content);
    for &budget in budgets {
        let options = options.clone().max_chars(budget);
        let parts = all_parts(page, &options)?;
        if whole.chars <= budget {
            ensure!(parts.len() == 1 && parts[0].content == whole.content, "content that fits {budget} was changed");
            // Every larger budget gives the same.
            break;
        }
        cursors(&parts, &atoms, budget).with_context(|| format!("cursors at {budget}"))?;
        let both_ends = pagelens::extract(page, &options.clone().keep(Keep::Ends))?;
        ends(&both_ends, &atoms, budget).with_context(|| format!("both ends at {budget}"))?;
        let chunks = pagelens::chunks(page, &options)?;
        chunks.iter().try_for_each(|chunk| within(&chunk.content, budget))?;
        let own = crate::chunks::own_texts(&chunks, &whole.content).with_context(|| format!("chunks at {budget}"))?;
        let chunks = own.iter().zip(&chunks).map(|(own, chunk)| (&**own, is_simplified(&chunk.warnings)));
        covers(chunks, &whole.content, usize::MAX, true).with_context(|| format!("chunks at {budget}"))?;
    }
    Ok(())
}

fn is_simplified(warnings: &[Warning]) -> bool {
    warnings.iter().any(|warning| warning.code == WarningCode::Simplified)
}

fn within(content: &str, budget: usize) -> Result<()> {
    ensure!(content.chars().count() <= budget, "over budget, with {} characters", content.chars().count());
    Ok(())
}

fn is_well_used(part: &Extraction, budget: usize) -> bool {
    part.content.chars().count() * 5 >= budget * 4
}

/// A task's box goes with what follows it.
fn after_task_box(atoms: &[Atom]) -> &[Atom] {
    let written = |marks: &str| marks.chars().map(|c| Atom::Char(c, Place::Prose)).collect::<Vec<_>>();
    ["[x]", "[]"].into_iter().find_map(|marks| atoms.strip_prefix(&*written(marks))).unwrap_or(atoms)
}

fn cursors(parts: &[Extraction], whole: &[Atom], budget: usize) -> Result<()> {
    let mut reader = Reader { whole, at: 0, may_lack_addresses: false };
    for (number, part) in parts.iter().enumerate() {
        within(&part.content, budget)?;
        let body = match part.content.rsplit_once(MARKER) {
            Some((body, _)) if part.truncated => body,
            None if part.truncated => bail!("part {number} has no marker"),
            _ => &part.content,
        };
        reader.read(body, is_simplified(&part.warnings), false).with_context(|| format!("part {number}"))?;
        if part.truncated && !is_well_used(part, budget) {
            // Reading on gives up no address or structure to fill a part. Truncation does, if there is text to gain.
            let rest = after_task_box(&whole[reader.at..]);
            let is_excused = match number {
                0 => rest.iter().filter(|atom| matches!(atom, Atom::Char(..))).count() + part.chars < budget,
                _ => rest.iter().take(2).any(|atom| !matches!(atom, Atom::Char(_, Place::Prose | Place::Heading))),
            };
            ensure!(is_excused, "part {number} uses only {} characters: {:?}", part.chars, part.content);
        }
    }
    reader.finish()
}

fn ends(part: &Extraction, whole: &[Atom], budget: usize) -> Result<()> {
    within(&part.content, budget)?;
    let text = whole.iter().filter(|atom| matches!(atom, Atom::Char(..))).count();
    ensure!(is_well_used(part, budget) || text < budget, "only {} characters are used: {:?}", part.chars, part.content);
    let (head, tail) = part.content.split_once(&format!("{MARKER}]")).unwrap_or((&part.content, ""));
    let mut reader = Reader { whole, at: 0, may_lack_addresses: false };
    reader.read(head, is_simplified(&part.warnings), false)?;
    // The tail is read backwards, from the end of the whole.
    let reversed: Vec<_> = whole[reader.at..].iter().rev().cloned().collect();
    let tail: Vec<_> = atoms(tail).into_iter().skip(header_length(tail)).rev().collect();
    Reader { whole: &reversed, at: 0, may_lack_addresses: false }.follow(&tail, is_simplified(&part.warnings))
}

/// Whether the parts, each with whether it was simplified, are within the budget and hold all of `whole` once, in order.
pub fn covers<'p>(
    parts: impl IntoIterator<Item = (&'p str, bool)>,
    whole: &str,
    budget: usize,
    repeats_headers: bool,
) -> Result<()> {
    let mut reader = Reader { whole: &atoms(whole), at: 0, may_lack_addresses: false };
    for (number, (part, is_simplified)) in parts.into_iter().enumerate() {
        within(part, budget)?;
        reader.read(part, is_simplified, repeats_headers).with_context(|| format!("part {number}"))?;
    }
    reader.finish()
}

struct Reader<'w> {
    whole: &'w [Atom],
    at: usize,
    /// The last part was simplified, so it may have left out the addresses at its end.
    may_lack_addresses: bool,
}

impl Reader<'_> {
    fn read(&mut self, part: &str, is_simplified: bool, repeats_header: bool) -> Result<()> {
        let (start, atoms) = (self.at, atoms(part));
        let mut outcome = self.follow(&atoms, is_simplified);
        if outcome.is_err() && repeats_header {
            self.at = start;
            let header = header_length(part);
            let is_repeat = self.whole[..start].windows(header.max(1)).rev().any(|earlier| earlier == &atoms[..header]);
            if is_repeat {
                outcome = self.follow(&atoms[header..], is_simplified);
            }
        }
        self.may_lack_addresses = is_simplified;
        outcome.with_context(|| format!("in {part:?}"))
    }

    fn follow(&mut self, part: &[Atom], is_simplified: bool) -> Result<()> {
        let mut may_lack = is_simplified || self.may_lack_addresses;
        for atom in part {
            // A table written as text has bars between its cells.
            let is_bar = |atom: &Atom| matches!(atom, Atom::Char('|', _));
            if is_simplified && is_bar(atom) && !self.whole.get(self.at).is_some_and(is_bar) {
                continue;
            }
            while may_lack
                && self.whole.get(self.at).is_some_and(|next| matches!(next, Atom::Address(_)) && next != atom)
            {
                self.at += 1;
            }
            may_lack = is_simplified;
            let agrees = match (atom, self.whole.get(self.at)) {
                (Atom::Char(ours, place), Some(Atom::Char(theirs, original))) => {
                    ours == theirs && (place == original || is_simplified || *original == Place::Math)
                }
                (atom, next) => Some(atom) == next,
            };
            if agrees {
                self.at += 1;
            } else {
                bail!(
                    "found {atom:?} where the whole has {:?}",
                    &self.whole[self.at..self.whole.len().min(self.at + 4)]
                );
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        let lost =
            self.whole[self.at..].iter().find(|atom| !(self.may_lack_addresses && matches!(atom, Atom::Address(_))));
        ensure!(lost.is_none(), "the end is lost, from {lost:?}");
        Ok(())
    }
}

fn atoms(markdown: &str) -> Vec<Atom> {
    atoms_of(Parser::new_ext(markdown, EXTENSIONS))
}

/// The number of atoms in the header of the table that the text starts with.
fn header_length(markdown: &str) -> usize {
    let until =
        |end: fn(&Event<'_>) -> bool| atoms_of(Parser::new_ext(markdown, EXTENSIONS).take_while(|event| !end(event)));
    let starts_with_table = until(|event| matches!(event, Event::Start(Tag::Table(_)))).is_empty();
    if starts_with_table { until(|event| matches!(event, Event::End(TagEnd::TableHead))).len() } else { 0 }
}

fn atoms_of<'m>(events: impl Iterator<Item = Event<'m>>) -> Vec<Atom> {
    let (mut atoms, mut place) = (Vec::new(), Place::Prose);
    for event in events {
        let mut text =
            |text: &str, place| atoms.extend(text.chars().filter(|c| !c.is_whitespace()).map(|c| Atom::Char(c, place)));
        match event {
            Event::Start(Tag::Heading { .. }) => place = Place::Heading,
            Event::Start(Tag::CodeBlock(_)) => place = Place::Code,
            Event::Start(Tag::TableHead) => place = Place::TableHeader,
            Event::End(TagEnd::TableHead) => place = Place::TableBody,
            Event::End(TagEnd::Heading(_) | TagEnd::CodeBlock | TagEnd::Table) => place = Place::Prose,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                atoms.push(Atom::Address((*dest_url).into()))
            }
            Event::Text(words) | Event::Code(words) => text(&words, place),
            Event::InlineMath(tex) | Event::DisplayMath(tex) => text(&tex, Place::Math),
            // A part may lack the note, and then the reference reads as text.
            Event::FootnoteReference(label) => text(&format!("[^{label}]"), place),
            Event::TaskListMarker(is_checked) => text(if is_checked { "[x]" } else { "[]" }, place),
            Event::Html(html) | Event::InlineHtml(html)
                if !["<br>", "<sup>", "</sup>", "<sub>", "</sub>"].contains(&&*html) =>
            {
                text(&html, Place::Html);
            }
            _ => {}
        }
    }
    atoms
}
