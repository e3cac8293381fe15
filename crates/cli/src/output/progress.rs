//! What a batch tells on stderr: messages, a bar on a terminal, and the closing count.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::tell;
use crate::input::Inputs;

/// Keeps the bar's clock moving while a slow page holds up the rest.
const TICK: Duration = Duration::from_millis(200);
const BAR: &str = "{wide_bar} {percent:>3}%  {msg}  {eta} left";
/// For a stream, whose length is unknown.
const SPINNER: &str = "{spinner} {msg}  {elapsed}";

pub struct Progress<'i> {
    inputs: &'i Inputs,
    quiet: bool,
    wants_bar: bool,
    bar: Option<ProgressBar>,
    started: Instant,
    read: u64,
    failed: u64,
}

impl<'i> Progress<'i> {
    /// No bar is drawn between pages that are printed to the terminal.
    pub fn new(inputs: &'i Inputs, quiet: bool, pages_on_terminal: bool) -> Self {
        let wants_bar = !quiet && !pages_on_terminal && io::stderr().is_terminal();
        Self { inputs, quiet, wants_bar, bar: None, started: Instant::now(), read: 0, failed: 0 }
    }

    pub fn any_failed(&self) -> bool {
        self.failed > 0
    }

    pub fn warn(&self, source: &str, message: &str) {
        if !self.quiet {
            self.tell(format_args!("warning: {source}: {message}"));
        }
    }

    /// `weight` is how far into the inputs the page lies.
    pub fn read(&mut self, weight: u64) {
        self.read += 1;
        self.draw(weight);
    }

    pub fn failed(&mut self, weight: u64, source: &str, message: &str) {
        self.failed += 1;
        self.tell(format_args!("error: {source}: {message}"));
        self.draw(weight);
    }

    /// Tells the count, unless there was just one page.
    pub fn close(mut self, already_done: u64) {
        self.bar = None;
        let skipped = self.inputs.skipped();
        if self.quiet || (self.read + self.failed == 1 && skipped + already_done == 0) {
            return;
        }
        let mut line = self.count();
        for (count, what) in [(already_done, "already done"), (skipped, "skipped as not HTML pages")] {
            line.extend((count > 0).then(|| format!(", {count} {what}")));
        }
        tell(format_args!("{line} in {:.1} s", self.started.elapsed().as_secs_f64()));
    }

    fn count(&self) -> String {
        format!("{} page{} read, {} failed", self.read, if self.read == 1 { "" } else { "s" }, self.failed)
    }

    fn tell(&self, line: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| tell(line)),
            None => tell(line),
        }
    }

    fn draw(&mut self, weight: u64) {
        if !self.wants_bar || self.read + self.failed < 2 {
            return;
        }
        let count = self.count();
        let bar = self.bar.get_or_insert_with(|| {
            let total = self.inputs.total_weight();
            let style = ProgressStyle::with_template(if total.is_some() { BAR } else { SPINNER });
            let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            let bar = bar.with_style(style.expect("the template is valid")).with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(TICK);
            bar
        });
        bar.set_message(count);
        bar.set_position(weight);
    }
}
