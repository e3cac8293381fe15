//! What a crawl tells on stderr: messages, its progress, and the closing count.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::state::Change;
use crate::failure::tell;

/// How often progress is a line, where there is no terminal to draw it on.
const LINE_EVERY: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(200);

/// Why an address gave no page, without being a failure.
#[derive(Clone, Copy)]
pub(super) enum Skip {
    Duplicate,
    Disallowed,
    Noindex,
    NotPage,
    Broken,
    Trap,
}

const SKIPS: [&str; 6] = ["duplicate", "disallowed by robots.txt", "noindex", "not HTML", "not found", "in a trap"];
const CHANGES: [&str; 4] = ["new", "changed", "unchanged", "gone"];

impl Change {
    pub fn as_str(self) -> &'static str {
        CHANGES[self as usize]
    }
}

pub(super) struct Tally {
    pub pages: usize,
    pub failed: usize,
    changes: Option<[usize; CHANGES.len()]>,
    skips: [usize; SKIPS.len()],
    quiet: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    last_line: Instant,
}

impl Tally {
    /// No bar is drawn between lines that are printed to the terminal.
    pub fn new(quiet: bool, counts_changes: bool, pages_on_terminal: bool) -> Self {
        let bar = (!quiet && !pages_on_terminal && io::stderr().is_terminal()).then(|| {
            let style = ProgressStyle::with_template("{spinner} {msg}  {elapsed}").expect("the template is valid");
            let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(TICK);
            bar
        });
        let (changes, now) = (counts_changes.then(Default::default), Instant::now());
        Self { pages: 0, failed: 0, changes, skips: Default::default(), quiet, bar, started: now, last_line: now }
    }

    pub fn count(&mut self, change: Change) {
        self.changes.iter_mut().for_each(|changes| changes[change as usize] += 1);
    }

    /// Returns whether it is the first for that reason.
    pub fn skip(&mut self, why: Skip) -> bool {
        self.skips[why as usize] += 1;
        self.skips[why as usize] == 1
    }

    pub fn fail(&mut self, source: impl Display, message: &str) {
        self.failed += 1;
        self.aside(|| tell(format_args!("error: {source}: {message}")));
    }

    pub fn warn(&self, source: impl Display, message: impl Display) {
        self.note(format_args!("warning: {source}: {message}"));
    }

    pub fn note(&self, line: impl Display) {
        if !self.quiet {
            self.aside(|| tell(line));
        }
    }

    /// Prints with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn draw(&mut self, waiting: usize) {
        let line = format!("{}, {waiting} waiting", self.so_far());
        if let Some(bar) = &self.bar {
            bar.set_message(line);
        } else if self.last_line.elapsed() >= LINE_EVERY {
            self.last_line = Instant::now();
            self.note(line);
        }
    }

    pub fn close(mut self) {
        self.bar = None;
        let listed = |counts: &[usize], names: &[&str], with_zeros: bool| {
            let counted = counts.iter().zip(names).filter(|(count, _)| with_zeros || **count > 0);
            counted.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
        };
        let mut line = format!("{} in {:.1} s", self.so_far(), self.started.elapsed().as_secs_f64());
        line.extend(self.changes.map(|changes| format!(": {}", listed(&changes, &CHANGES, true))));
        line.extend(
            Some(listed(&self.skips, &SKIPS, false)).filter(|it| !it.is_empty()).map(|it| format!("; skipped {it}")),
        );
        self.note(line);
    }

    fn so_far(&self) -> String {
        format!("{} page{} read, {} failed", self.pages, if self.pages == 1 { "" } else { "s" }, self.failed)
    }
}
