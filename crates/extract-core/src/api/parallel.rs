//! A lazy `map` that works on several threads and keeps the input's order.
//!
//! The threads are rayon's. Its iterators neither keep order lazily nor bound what they take ahead, so that is here.

use std::collections::VecDeque;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// Items taken ahead of the results, for each thread: enough that one slow page seldom leaves the others idle.
const AHEAD_PER_THREAD: usize = 8;
/// More than any machine has cores, and few enough that a mistyped count cannot exhaust the system's threads.
const MAX_THREADS: usize = 1024;

type Work<T, R> = dyn Fn(T) -> R + Send + Sync;
/// An item and where its result goes, for whichever thread comes first.
type Task<T, R> = Mutex<Option<(T, SyncSender<thread::Result<R>>)>>;
type Pending<T, R> = (Arc<Task<T, R>>, Receiver<thread::Result<R>>);

/// The results of some work on each item, in order. The items are taken on the calling thread.
pub struct OrderedMap<I, T, R> {
    items: Option<I>,
    work: Arc<Work<T, R>>,
    jobs: usize,
    pool: Option<ThreadPool>,
    /// Oldest first. The pool holds the tasks weakly, so dropping the map abandons those not yet started.
    pending: VecDeque<Pending<T, R>>,
}

impl<I, T, R> OrderedMap<I, T, R> {
    /// Starts nothing yet. A single item never starts a thread.
    pub fn new(items: I, work: impl Fn(T) -> R + Send + Sync + 'static) -> Self {
        Self { items: Some(items), work: Arc::new(work), jobs: 0, pool: None, pending: VecDeque::new() }
    }

    /// Uses at most this many threads. 0, the default, is one for each core; 1 is the calling thread alone.
    #[must_use]
    pub fn jobs(mut self, count: usize) -> Self {
        self.jobs = count.min(MAX_THREADS);
        self
    }
}

impl<I: Iterator<Item = T>, T: Send + 'static, R: Send + 'static> Iterator for OrderedMap<I, T, R> {
    type Item = R;

    fn next(&mut self) -> Option<R> {
        // Known when compiling, so that the WebAssembly module carries no code for threads.
        if cfg!(all(target_family = "wasm", not(target_feature = "atomics"))) {
            return take(&mut self.items).map(&*self.work);
        }
        if self.jobs == 0 {
            self.jobs = thread::available_parallelism().map_or(1, NonZero::get);
        }
        let ahead = if self.jobs == 1 { 1 } else { self.jobs * AHEAD_PER_THREAD };
        while self.pending.len() < ahead
            && let Some(item) = take(&mut self.items)
        {
            self.submit(item);
        }
        // The calling thread is one of the jobs. If it only waited, every result would wake it on a core that is busy.
        let result = loop {
            let (_, oldest) = self.pending.front()?;
            if let Ok(result) = oldest.try_recv() {
                break result;
            } else if !self.pending.iter().any(|(task, _)| run(task, &*self.work)) {
                break oldest.recv().ok()?;
            }
        };
        self.pending.pop_front();
        Some(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl<I, T: Send + 'static, R: Send + 'static> OrderedMap<I, T, R> {
    fn submit(&mut self, item: T) {
        let (reply, result) = sync_channel(1);
        self.pending.push_back((Arc::new(Mutex::new(Some((item, reply)))), result));
        let mut new = self.pending.len() - 1;
        if self.pool.is_none() && self.pending.len() == 2 {
            // If the system gives no threads, the caller does all the work.
            let builder = ThreadPoolBuilder::new().num_threads(self.jobs - 1).thread_name(|_| "pagelens".to_owned());
            (self.pool, new) = (builder.build().inspect_err(|_| self.jobs = 1).ok(), 0);
        }
        let Some(pool) = &self.pool else { return };
        for (task, _) in self.pending.range(new..) {
            let (task, work) = (Arc::downgrade(task), Arc::clone(&self.work));
            pool.spawn_fifo(move || _ = task.upgrade().map(|task| run(&task, &*work)));
        }
    }
}

/// Like `Fuse`, which would need `I: Iterator` on every signature above.
fn take<I: Iterator>(items: &mut Option<I>) -> Option<I::Item> {
    let item = items.as_mut()?.next();
    if item.is_none() {
        *items = None;
    }
    item
}

/// False if another thread has taken the task. One item's panic leaves the others' results.
fn run<T, R>(task: &Task<T, R>, work: &Work<T, R>) -> bool {
    let Some((item, reply)) = task.lock().ok().and_then(|mut task| task.take()) else { return false };
    // This fails only if the map has been dropped.
    let _ = reply.send(catch_unwind(AssertUnwindSafe(|| work(item))));
    true
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_keep_input_order_when_a_later_item_finishes_first() {
        let barrier = Barrier::new(2);
        let work = move |item: usize| {
            // The first item cannot finish until the other thread has reached the tenth.
            if item == 0 || item == 9 {
                barrier.wait();
            }
            item * 2
        };
        assert!(OrderedMap::new(0..100, work).jobs(2).eq((0..100).map(|item| item * 2)));
    }

    #[test]
    fn an_endless_input_is_taken_only_a_little_ahead() {
        let taken = Cell::new(0);
        let items = (0..).inspect(|_| taken.set(taken.get() + 1));
        for (given, _) in OrderedMap::new(items, |item: usize| item).jobs(3).take(500).enumerate() {
            assert!(taken.get() <= given + 3 * AHEAD_PER_THREAD);
        }
    }

    #[test]
    fn one_item_or_one_job_stays_on_the_calling_thread() {
        let threads = |items, jobs| OrderedMap::new(0..items, |_| thread::current().id()).jobs(jobs);
        assert!(threads(1, 4).chain(threads(5, 1)).eq([thread::current().id(); 6]));
    }

    #[test]
    #[should_panic(expected = "the third item")]
    fn a_panic_reaches_the_caller() {
        OrderedMap::new(0..9, |item| assert!(item != 2, "the third item")).jobs(2).for_each(drop);
    }
}
