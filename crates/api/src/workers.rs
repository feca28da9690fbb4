//! The threads on which the engine runs, so that no connection ever waits for it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::refusal::Refusal;

/// A caller who has waited this long for a thread does better to ask another copy.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

type Job = Box<dyn FnOnce() + Send>;

/// Threads with one bounded queue. They end when this is dropped.
pub(crate) struct Workers(SyncSender<Job>);

impl Workers {
    /// `niceness` is how far below the rest of the process the threads rank, on Linux.
    pub(crate) fn start(threads: usize, queue: usize, niceness: i32) -> io::Result<Self> {
        let (sender, jobs) = sync_channel(queue);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let jobs = Arc::clone(&jobs);
            thread::Builder::new().name("api".into()).spawn(move || {
                give_way(niceness);
                work(&jobs);
            })?;
        }
        Ok(Self(sender))
    }

    /// Dropping the future cancels a task that has not begun.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        task: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, mut outcome) = oneshot::channel();
        // Set by whichever comes first: a thread that begins, or the end of the wait.
        let settled = Arc::new(AtomicBool::new(false));
        let begun = Arc::clone(&settled);
        let job = move || {
            if !sender.is_closed() && !begun.swap(true, Ordering::Relaxed) {
                let _ = sender.send(task());
            }
        };
        self.0.try_send(Box::new(job)).map_err(|_| Refusal::Busy)?;
        let outcome = match timeout(LONGEST_WAIT, &mut outcome).await {
            Ok(outcome) => outcome,
            Err(_) if settled.swap(true, Ordering::Relaxed) => outcome.await,
            Err(_) => return Err(Refusal::Busy),
        };
        outcome.map_err(|_| Refusal::Bug)
    }
}

fn work(jobs: &Mutex<Receiver<Job>>) {
    let next = || jobs.lock().ok()?.recv().ok();
    while let Some(job) = next() {
        // The panic has been printed, and the job's caller sees its channel close.
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

/// Only on Linux does a thread have a niceness of its own.
#[cfg(target_os = "linux")]
fn give_way(niceness: i32) {
    // A sandbox may forbid it, and then the threads merely compete as equals.
    let _ = rustix::process::nice(niceness);
}

#[cfg(not(target_os = "linux"))]
fn give_way(_: i32) {}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_task() {
        let workers = Workers::start(1, 1, 0).unwrap();
        assert_eq!(workers.run(|| panic!("on purpose")).await, Err::<(), _>(Refusal::Bug));
        assert_eq!(workers.run(|| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn a_full_queue_and_a_long_wait_are_refused_but_a_long_task_is_not() {
        let workers = Workers::start(1, 1, 0).unwrap();
        let ((release, held), (begin, begun)) = (channel(), oneshot::channel());
        let ran = Arc::new(AtomicBool::new(false));
        let long = workers.run(move || (begin.send(()), held.recv()).1);
        let others = async {
            begun.await.unwrap();
            let ran = Arc::clone(&ran);
            let waiting = workers.run(move || ran.store(true, Ordering::Relaxed));
            let refusals = tokio::join!(biased; waiting, workers.run(|| ()));
            release.send("done").unwrap();
            refusals
        };
        let busy = (Err(Refusal::Busy), Err(Refusal::Busy));
        assert_eq!(tokio::join!(long, others), (Ok(Ok("done")), busy));
        while workers.run(|| ()).await.is_err() {}
        assert!(!ran.load(Ordering::Relaxed));
    }

    #[cfg(target_os = "linux")]
    #[tokio::test]
    async fn only_the_workers_give_way() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        let workers = Workers::start(1, 1, 3).unwrap();
        assert_eq!(workers.run(niceness).await, Ok((before + 3).min(19)));
        assert_eq!(niceness(), before);
    }
}
