//! Compares the core with the Rust reference, and a command with either.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use pagelens::{ErrorKind, Format, Images, Options, Scope};

use crate::difference::{Difference, compare};
use crate::pages::Verdict;
use crate::reference::{self, Dom, Reading};

/// Stands for the text when the selector matches nothing. No page's text holds a control character.
const NO_MATCH: &str = "\0the selector matches nothing";

/// Pairs of `selector` and `exclude`: the whole page, what users commonly ask for, and cuts through lists, tables
/// and code.
const READINGS: [(&str, &str); 5] = [
    ("", ""),
    ("article, main, [role=main], #content", "nav, aside, footer, .ad"),
    ("p, h2", ""),
    ("li > a[href^='/'], tr:not(:first-child), pre span, dt + dd, sup", "td:nth-child(2)"),
    ("", "div > :first-child:not(div), [class*=e] span, th ~ th, li:last-child"),
];

/// One that starts with a CJK character is set without spaces.
const CAPTIONS: [&str; 2] = ["(Image: {})", "（图：{}）"];

/// Which text of a page is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// With the conventions, which only the core has.
    Ordinary,
    /// By `docs/literal.md`, which the references implement too.
    Literal,
}

/// The readings under which every page is checked, the whole page first.
pub fn standard_readings() -> Vec<Reading> {
    let parse = |css: &str| (!css.is_empty()).then(|| css.parse().expect("the reference knows these selectors"));
    let selected = READINGS.map(|(selector, exclude)| Reading {
        selector: parse(selector),
        exclude: parse(exclude),
        image_caption: None,
    });
    let captioned = CAPTIONS.map(|caption| Reading { image_caption: Some(caption.to_owned()), ..Reading::default() });
    selected.into_iter().chain(captioned).collect()
}

/// Compares the core's parse tree with the reference's.
pub fn tree(html: &str, scripting: bool) -> Result<(), Difference> {
    let (ours, was_limited) = pagelens::internal::dump_tree(html, scripting);
    let check = if was_limited { "parse tree, which the limits guard changed," } else { "parse tree" };
    compare(check, [("pagelens", &ours), ("reference", &Dom::parse(html, scripting).dump())])
}

/// Compares the core with the reference: the parse tree, then the literal text under each reading.
pub fn core(page: &[u8], readings: &[Reading]) -> Result<(), Difference> {
    let html = reference::decode(page);
    tree(&html, true)?;
    let dom = Dom::parse(&html, true);
    readings.iter().try_for_each(|reading| {
        let ours = core_text(page, reading, Mode::Literal);
        compare(&name_of(reading), [("pagelens", &ours), ("reference", &text_of(&dom, reading))])
    })
}

/// Compares the core's ordinary text, or the reference's literal text, with what a shell command prints when it is
/// given the page, as UTF-8, on its standard input. One final line feed is ignored.
pub fn command(command: &str, page: &[u8], reading: &Reading, mode: Mode) -> Result<Verdict> {
    let html = reference::decode(page);
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = shell.spawn().context("cannot start `sh`")?;
    let (mut stdin, bytes) = (child.stdin.take().context("the command has no standard input")?, html.as_bytes());
    let output = thread::scope(|scope| {
        // A command need not read all of its input: it is judged by what it prints.
        scope.spawn(move || stdin.write_all(bytes));
        child.wait_with_output()
    })?;
    let (judge, expected) = match mode {
        Mode::Ordinary => ("pagelens", extract(page, reading, mode)?),
        Mode::Literal => ("reference", reference::text(&Dom::parse(&html, true), reading)),
    };
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success() || expected.is_none(),
        "the command ended with {}: {}",
        output.status,
        complaint.trim()
    );
    let printed = String::from_utf8(output.stdout).context("the command printed something that is not UTF-8")?;
    let text = printed.strip_suffix('\n').unwrap_or(&printed);
    Ok(compare(&name_of(reading), [("command", text), (judge, &expected.unwrap_or_default())]).into())
}

pub(crate) fn options(reading: &Reading, mode: Mode) -> Options {
    let exclude = reading.exclude.iter().map(ToString::to_string);
    let mut options = Options::default().scope(Scope::Page).format(Format::Text).exclude(exclude);
    if let Some(selector) = &reading.selector {
        options = options.selector(selector.to_string());
    }
    if let Some(caption) = &reading.image_caption {
        options = options.images(Images::Caption).image_caption(caption);
    }
    options.literal(mode == Mode::Literal)
}

/// `None` if the selector matches nothing.
fn extract(page: &[u8], reading: &Reading, mode: Mode) -> Result<Option<String>, pagelens::Error> {
    match pagelens::extract(page, &options(reading, mode)) {
        Err(error) if error.kind() == ErrorKind::NoMatch => Ok(None),
        result => result.map(|extraction| Some(extraction.content)),
    }
}

pub(crate) fn core_text(page: &[u8], reading: &Reading, mode: Mode) -> String {
    extract(page, reading, mode).map_or_else(|error| format!("\0{error}"), or_no_match)
}

pub(crate) fn text_of(dom: &Dom, reading: &Reading) -> String {
    or_no_match(reference::text(dom, reading))
}

pub(crate) fn or_no_match(text: Option<String>) -> String {
    text.unwrap_or_else(|| NO_MATCH.to_owned())
}

pub(crate) fn name_of(reading: &Reading) -> String {
    let options = [("selector", &reading.selector), ("exclude", &reading.exclude)];
    let given = options.into_iter().filter_map(|(name, css)| Some(format!(" --{name} \"{}\"", css.as_ref()?)));
    let caption = reading.image_caption.iter().map(|it| format!(" --images caption --image-caption \"{it}\""));
    format!("text{}", given.chain(caption).collect::<String>())
}
