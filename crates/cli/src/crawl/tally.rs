//! What became of a crawl's addresses, as its progress and its closing count tell it.

use std::time::{Duration, Instant};

use super::state::Change;
use crate::output::Console;

/// How often progress is a line, where there is no terminal to draw it on.
const LINE_EVERY: Duration = Duration::from_secs(5);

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
    changes: Option<[usize; CHANGES.len()]>,
    skips: [usize; SKIPS.len()],
    last_line: Instant,
}

impl Tally {
    pub fn new(counts_changes: bool) -> Self {
        Self { changes: counts_changes.then(Default::default), skips: Default::default(), last_line: Instant::now() }
    }

    pub fn count(&mut self, change: Change) {
        self.changes.iter_mut().for_each(|changes| changes[change as usize] += 1);
    }

    /// Returns whether it is the first for that reason.
    pub fn skip(&mut self, why: Skip) -> bool {
        self.skips[why as usize] += 1;
        self.skips[why as usize] == 1
    }

    pub fn draw(&mut self, console: &mut Console, waiting: usize) {
        let line = format!("{}, {waiting} waiting", console.count());
        if let Some(bar) = console.bar(|| None) {
            bar.set_message(line);
        } else if self.last_line.elapsed() >= LINE_EVERY {
            self.last_line = Instant::now();
            console.note(line);
        }
    }

    pub fn close(self, console: Console) {
        let listed = |counts: &[usize], names: &[&str], with_zeros: bool| {
            let counted = counts.iter().zip(names).filter(|(count, _)| with_zeros || **count > 0);
            counted.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
        };
        let mut details =
            String::from_iter(self.changes.map(|changes| format!(": {}", listed(&changes, &CHANGES, true))));
        details.extend(
            Some(listed(&self.skips, &SKIPS, false)).filter(|it| !it.is_empty()).map(|it| format!("; skipped {it}")),
        );
        console.close("", &details);
    }
}
