//! Politeness: how many requests a host gets at once, and when it asked to be left alone.

use std::collections::HashMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// The longest `Retry-After` that is waited out. Until a longer one has passed, the host's pages fail unasked.
pub const MAX_WAIT: Duration = Duration::from_secs(60);
/// Keeps a server's number within what a clock can add.
const MAX_PAUSE: Duration = Duration::from_secs(365 * 24 * 60 * 60);

pub struct Hosts {
    limit: usize,
    /// Only the hosts that are busy, paused or paced, so that a long crawl does not grow it.
    states: Mutex<HashMap<String, State>>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    active: usize,
    resumes: Option<Instant>,
    /// The delay that it asks for between requests, and when the last one ended.
    pace: Option<(Duration, Instant)>,
}

impl State {
    fn pause_left(&self) -> Duration {
        self.resumes.map_or(Duration::ZERO, |time| time.saturating_duration_since(Instant::now()))
    }

    fn delay_left(&self) -> Duration {
        self.pace.map_or(Duration::ZERO, |(delay, since)| delay.saturating_sub(since.elapsed()))
    }
}

impl Hosts {
    pub fn new(limit: usize) -> Self {
        Self { limit, states: Mutex::default(), changed: Condvar::new() }
    }

    /// From now on `host` gets one request at a time, with `delay` after each.
    pub fn pace(&self, host: &str, delay: Duration) {
        self.lock().entry(host.to_owned()).or_default().pace = Some((delay.min(MAX_PAUSE), Instant::now()));
    }

    /// Waits until `host` may be asked. The error is the wait that was too long.
    pub fn turn(&self, host: &str) -> Result<Turn<'_>, Duration> {
        let mut states = self.lock();
        loop {
            let state = states.entry(host.to_owned()).or_default();
            let pause = state.pause_left();
            if pause > MAX_WAIT {
                return Err(pause);
            }
            let (pause, limit) = (pause.max(state.delay_left()), if state.pace.is_some() { 1 } else { self.limit });
            if pause.is_zero() && state.active < limit {
                state.active += 1;
                return Ok(Turn { hosts: self, host: host.to_owned() });
            }
            let wait = if pause.is_zero() { MAX_WAIT } else { pause };
            states = self.changed.wait_timeout(states, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, State>> {
        self.states.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The right to have one request open to a host.
pub struct Turn<'h> {
    hosts: &'h Hosts,
    host: String,
}

impl Turn<'_> {
    /// Holds back every request to this host.
    pub fn pause(&self, wait: Duration) {
        if let Some(state) = self.hosts.lock().get_mut(&self.host) {
            state.resumes = state.resumes.max(Some(Instant::now() + wait.min(MAX_PAUSE)));
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut states = self.hosts.lock();
        if let Some(state) = states.get_mut(&self.host) {
            state.active -= 1;
            if let Some((_, since)) = &mut state.pace {
                *since = Instant::now();
            } else if state.active == 0 && state.pause_left().is_zero() {
                states.remove(&self.host);
            }
        }
        self.hosts.changed.notify_all();
    }
}
