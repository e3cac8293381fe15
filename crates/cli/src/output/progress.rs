//! How far a batch is through its inputs.

use super::Console;
use crate::input::Inputs;

pub struct Progress<'i> {
    inputs: &'i Inputs,
    console: Console,
}

impl<'i> Progress<'i> {
    pub fn new(inputs: &'i Inputs, quiet: bool, pages_on_terminal: bool) -> Self {
        Self { inputs, console: Console::new(quiet, pages_on_terminal) }
    }

    pub fn any_failed(&self) -> bool {
        self.console.failed > 0
    }

    pub fn warn(&self, source: &str, message: &str) {
        self.console.warn(source, message);
    }

    /// `weight` is how far into the inputs the page lies.
    pub fn read(&mut self, weight: u64) {
        self.console.pages += 1;
        self.draw(weight);
    }

    pub fn failed(&mut self, weight: u64, source: &str, message: &str) {
        self.console.fail(source, message);
        self.draw(weight);
    }

    /// Tells the count, unless there was just one page.
    pub fn close(self, already_done: u64) {
        let mut more = String::new();
        for (count, what) in [(already_done, "already done"), (self.inputs.skipped(), "skipped as not HTML pages")] {
            more.extend((count > 0).then(|| format!(", {count} {what}")));
        }
        if self.console.pages + self.console.failed != 1 || !more.is_empty() {
            self.console.close(&more, "");
        }
    }

    fn draw(&mut self, weight: u64) {
        if self.console.pages + self.console.failed > 1
            && let Some(bar) = self.console.bar(|| self.inputs.total_weight()).cloned()
        {
            bar.set_message(self.console.count());
            bar.set_position(weight);
        }
    }
}
