//! A lazy `map` that works on several threads and keeps the input's order.
//!
//! Callers rely on what `pariter` does not give: the calling thread is one of the jobs, a system that refuses threads
//! is no error, one item's panic leaves the others' results, and dropping the map abandons the items not yet started.

use std::collections::VecDeque;
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Items taken ahead of the results, for each thread: enough that one slow page seldom leaves the others idle.
const AHEAD_PER_THREAD: usize = 8;
/// More than any machine has cores, and few enough that a mistyped count cannot exhaust the system's threads.
const MAX_THREADS: usize = 1024;

type Work<T, R> = dyn Fn(T) -> R + Send + Sync;
type Task<T, R> = (T, SyncSender<thread::Result<R>>);

/// The results of some work on each item, in order. The items are taken on the calling thread.
pub struct OrderedMap<I, T, R> {
    items: Option<I>,
    work: Arc<Work<T, R>>,
    jobs: usize,
    pool: Option<Pool<T, R>>,
}

impl<I, T, R> OrderedMap<I, T, R> {
    /// Starts nothing yet. A single item never starts a thread.
    pub fn new(items: I, work: impl Fn(T) -> R + Send + Sync + 'static) -> Self {
        Self { items: Some(items), work: Arc::new(work), jobs: 0, pool: None }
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
        let pool = match &mut self.pool {
            Some(pool) => pool,
            None => {
                let first = take(&mut self.items)?;
                if self.jobs == 0 {
                    self.jobs = thread::available_parallelism().map_or(1, NonZero::get);
                }
                let Some(second) = (self.jobs > 1).then(|| take(&mut self.items)).flatten() else {
                    return Some((self.work)(first));
                };
                let pool = self.pool.insert(Pool::new(Arc::clone(&self.work), self.jobs));
                pool.submit(first);
                pool.submit(second);
                pool
            }
        };
        while pool.has_room()
            && let Some(item) = take(&mut self.items)
        {
            pool.submit(item);
        }
        pool.oldest()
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

/// The calling thread is one of the `jobs`. If it only waited, every result would wake it on a core that is busy.
struct Pool<T, R> {
    work: Arc<Work<T, R>>,
    queue: Arc<Queue<T, R>>,
    results: VecDeque<Receiver<thread::Result<R>>>,
    threads: usize,
    jobs: usize,
}

impl<T: Send + 'static, R: Send + 'static> Pool<T, R> {
    fn new(work: Arc<Work<T, R>>, jobs: usize) -> Self {
        let queue = Arc::new(Queue { tasks: Mutex::new(Some(VecDeque::new())), changed: Condvar::new() });
        Self { work, queue, results: VecDeque::new(), threads: 1, jobs }
    }

    fn has_room(&self) -> bool {
        self.results.len() < self.jobs * AHEAD_PER_THREAD
    }

    fn submit(&mut self, item: T) {
        if self.threads < self.jobs {
            let (queue, work) = (Arc::clone(&self.queue), Arc::clone(&self.work));
            let serve = move || std::iter::from_fn(|| queue.wait_for_task()).for_each(|task| run(task, &*work));
            match thread::Builder::new().name("pagelens".to_owned()).spawn(serve) {
                Ok(_) => self.threads += 1,
                // The system gives no more threads, or has none.
                Err(_) => self.jobs = self.threads,
            }
        }
        let (reply, result) = sync_channel(1);
        self.queue.tasks().get_or_insert_default().push_back((item, reply));
        self.queue.changed.notify_one();
        self.results.push_back(result);
    }

    fn oldest(&mut self) -> Option<R> {
        let oldest = self.results.pop_front()?;
        let result = loop {
            if let Ok(result) = oldest.try_recv() {
                break result;
            }
            let task = self.queue.tasks().as_mut().and_then(VecDeque::pop_front);
            let Some(task) = task else { break oldest.recv().ok()? };
            run(task, &*self.work);
        };
        Some(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl<T, R> Drop for Pool<T, R> {
    fn drop(&mut self) {
        *self.queue.tasks() = None;
        self.queue.changed.notify_all();
    }
}

struct Queue<T, R> {
    /// `None` once nobody waits for results, which discards the tasks that have not started.
    tasks: Mutex<Option<VecDeque<Task<T, R>>>>,
    changed: Condvar,
}

impl<T, R> Queue<T, R> {
    fn tasks(&self) -> MutexGuard<'_, Option<VecDeque<Task<T, R>>>> {
        self.tasks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_task(&self) -> Option<Task<T, R>> {
        let is_idle = |tasks: &mut Option<VecDeque<_>>| tasks.as_ref().is_some_and(VecDeque::is_empty);
        self.changed.wait_while(self.tasks(), is_idle).ok()?.as_mut()?.pop_front()
    }
}

fn run<T, R>((item, reply): Task<T, R>, work: &Work<T, R>) {
    // This fails only if the pool has been dropped.
    let _ = reply.send(catch_unwind(AssertUnwindSafe(|| work(item))));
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
