//! The threads on which bots think, so that no socket ever waits for one.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use dizhu_table::Refusal;
use tokio::sync::oneshot;

use crate::app::lock;

const MOST_THREADS: usize = 8;
const MOST_ADVICE_WAITING: usize = 256;

type Job = Box<dyn FnOnce() + Send>;

#[derive(Default)]
struct Queues {
    /// Each room asks for one move at a time, so the limit on rooms bounds these.
    moves: VecDeque<Job>,
    advice: VecDeque<Job>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    queues: Mutex<Queues>,
    wake: Condvar,
}

/// A job's receiver fails if the job panicked, and dropping it cancels a job that has not begun.
pub(crate) struct Pool(Arc<Shared>);

impl Pool {
    /// One core is left for the sockets.
    pub(crate) fn new() -> Self {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self::with_threads((cores - 1).clamp(1, MOST_THREADS))
    }

    fn with_threads(threads: usize) -> Self {
        let shared = Arc::<Shared>::default();
        for _ in 0..threads {
            let shared = Arc::clone(&shared);
            thread::spawn(move || shared.work());
        }
        Self(shared)
    }

    /// A move that a table is waiting for. These go before any advice.
    pub(crate) fn think<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        self.queue(&mut lock(&self.0.queues).moves, work)
    }

    /// Help that one player asked for.
    pub(crate) fn advise<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<oneshot::Receiver<T>, Refusal> {
        let advice = &mut lock(&self.0.queues).advice;
        if advice.len() >= MOST_ADVICE_WAITING {
            Err(Refusal::Busy)
        } else {
            Ok(self.queue(advice, work))
        }
    }

    fn queue<T: Send + 'static>(
        &self,
        queue: &mut VecDeque<Job>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (sender, receiver) = oneshot::channel();
        queue.push_back(Box::new(move || {
            if !sender.is_closed() {
                let _ = sender.send(work());
            }
        }));
        self.0.wake.notify_one();
        receiver
    }
}

impl Shared {
    fn work(&self) {
        while let Some(job) = self.next_job() {
            if catch_unwind(AssertUnwindSafe(job)).is_err() {
                tracing::error!("a bot panicked");
            }
        }
    }

    fn next_job(&self) -> Option<Job> {
        let idle = |it: &mut Queues| it.moves.is_empty() && it.advice.is_empty() && !it.closed;
        let queues = self.wake.wait_while(lock(&self.queues), idle);
        let mut queues = queues.unwrap_or_else(PoisonError::into_inner);
        queues.moves.pop_front().or_else(|| queues.advice.pop_front())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        *lock(&self.0.queues) = Queues { closed: true, ..Queues::default() };
        self.0.wake.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_panic_costs_one_job() {
        let pool = Pool::with_threads(1);
        assert!(pool.think(|| panic!("on purpose")).blocking_recv().is_err());
        assert_eq!(pool.think(|| 7).blocking_recv(), Ok(7));
    }

    #[test]
    fn moves_go_first_and_advice_is_bounded() {
        let pool = Pool::with_threads(1);
        let (release, held) = mpsc::channel::<()>();
        let (log, order) = mpsc::channel();
        let note = |what| {
            let log = log.clone();
            move || log.send(what)
        };
        let _blocker = pool.think(move || held.recv());
        let advice: Vec<_> =
            (0..MOST_ADVICE_WAITING).map(|_| pool.advise(note("advice"))).collect();
        assert!(advice.iter().all(Result::is_ok));
        assert_eq!(pool.advise(note("advice")).err(), Some(Refusal::Busy));
        let _move = pool.think(note("move"));
        drop(release);
        assert_eq!([order.recv(), order.recv()], [Ok("move"), Ok("advice")]);
    }
}
