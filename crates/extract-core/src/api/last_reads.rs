//! The contents that an extractor's latest lists of changes led to, so that each list can be the next call's `since`.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::limits::MAX_PAGE_BYTES;

/// Enough for several agents that read at once.
const MAX_READS: usize = 16;

/// Each content with its name, oldest first.
#[derive(Default)]
pub(super) struct LastReads(Mutex<Vec<(String, String)>>);

impl LastReads {
    pub fn get(&self, name: &str) -> Option<String> {
        self.reads().iter().find(|(known, _)| known == name).map(|(_, content)| content.clone())
    }

    pub fn put(&self, name: String, content: String) {
        let mut reads = self.reads();
        reads.retain(|(known, _)| *known != name);
        reads.push((name, content));
        while reads.len() > MAX_READS || reads.iter().map(|(_, content)| content.len()).sum::<usize>() > MAX_PAGE_BYTES
        {
            reads.remove(0);
        }
    }

    fn reads(&self) -> MutexGuard<'_, Vec<(String, String)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
