//! What any run over many pages tells on stderr: messages, a bar on a terminal, and the count of pages.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::tell;

/// Keeps the bar's clock moving while a slow page holds up the rest.
const TICK: Duration = Duration::from_millis(200);
const BAR: &str = "{wide_bar} {percent:>3}%  {msg}  {eta} left";
/// For a run whose length is unknown.
const SPINNER: &str = "{spinner} {msg}  {elapsed}";

pub struct Console {
    pub pages: usize,
    pub failed: usize,
    quiet: bool,
    wants_bar: bool,
    bar: Option<ProgressBar>,
    started: Instant,
}

impl Console {
    /// No bar is drawn between pages that are printed to the terminal.
    pub fn new(quiet: bool, pages_on_terminal: bool) -> Self {
        let wants_bar = !quiet && !pages_on_terminal && io::stderr().is_terminal();
        Self { pages: 0, failed: 0, quiet, wants_bar, bar: None, started: Instant::now() }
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

    /// The bar, if one is wanted. The first call draws it, as long as `total` says.
    pub fn bar(&mut self, total: impl FnOnce() -> Option<u64>) -> Option<&ProgressBar> {
        self.wants_bar.then(|| {
            &*self.bar.get_or_insert_with(|| {
                let total = total();
                let style = ProgressStyle::with_template(if total.is_some() { BAR } else { SPINNER });
                let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
                let bar = bar.with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear);
                bar.enable_steady_tick(TICK);
                bar
            })
        })
    }

    pub fn count(&self) -> String {
        format!("{} page{} read, {} failed", self.pages, if self.pages == 1 { "" } else { "s" }, self.failed)
    }

    /// Clears the bar and tells the count, `more_counts`, the time taken and `details`.
    pub fn close(mut self, more_counts: &str, details: &str) {
        self.bar = None;
        self.note(format_args!(
            "{}{more_counts} in {:.1} s{details}",
            self.count(),
            self.started.elapsed().as_secs_f64()
        ));
    }
}
