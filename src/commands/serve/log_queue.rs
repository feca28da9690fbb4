//! Lines on their way to a reader that may have stopped, such as a terminal after Ctrl+S or a full
//! pipe. Whoever logs never waits: past a bound, lines are dropped and counted.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

const MOST_WAITING: usize = 4096;
/// How long the last lines may hold up the end of the process.
const FAREWELL: Duration = Duration::from_secs(1);

/// Each write must be one whole line.
#[derive(Clone)]
pub(super) struct LogQueue {
    lines: SyncSender<Vec<u8>>,
    counts: Arc<Counts>,
}

#[derive(Default)]
struct Counts {
    unwritten: AtomicUsize,
    dropped: AtomicUsize,
}

/// Waits a moment for the last lines when it is dropped.
pub(super) struct Flusher(Arc<Counts>);

impl LogQueue {
    /// `report` is told how many lines were dropped, once the reader has caught up.
    pub(super) fn start(
        out: impl Write + Send + 'static,
        report: impl Fn(usize) + Send + 'static,
    ) -> (Self, Flusher) {
        let (lines, waiting) = sync_channel(MOST_WAITING);
        let counts = Arc::<Counts>::default();
        let shared = Arc::clone(&counts);
        thread::spawn(move || write_out(&waiting, out, &shared, report));
        (Self { lines, counts: Arc::clone(&counts) }, Flusher(counts))
    }
}

impl Write for LogQueue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.counts.unwritten.fetch_add(1, Ordering::SeqCst);
        if self.lines.try_send(line.into()).is_err() {
            self.counts.dropped.fetch_add(1, Ordering::SeqCst);
            self.counts.unwritten.fetch_sub(1, Ordering::SeqCst);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_out(
    waiting: &Receiver<Vec<u8>>,
    mut out: impl Write,
    counts: &Counts,
    report: impl Fn(usize),
) {
    for line in waiting {
        // On a full disk there is nowhere to say that this failed.
        let _ = out.write_all(&line);
        let is_last = counts.unwritten.load(Ordering::SeqCst) == 1;
        if is_last && counts.dropped.load(Ordering::SeqCst) > 0 {
            report(counts.dropped.swap(0, Ordering::SeqCst));
        }
        counts.unwritten.fetch_sub(1, Ordering::SeqCst);
    }
}

impl Drop for Flusher {
    fn drop(&mut self) {
        let began = Instant::now();
        while self.0.unwritten.load(Ordering::SeqCst) > 0 && began.elapsed() < FAREWELL {
            thread::sleep(Duration::from_millis(1));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn every_line_that_a_stalled_reader_misses_is_counted() {
        const LINES: usize = 3 * MOST_WAITING;
        let (reader, writer) = io::pipe().unwrap();
        let (tell, reports) = channel();
        let (mut queue, _flusher) = LogQueue::start(writer, move |count| tell.send(count).unwrap());
        for _ in 0..LINES {
            queue.write_all(format!("{:100}\n", "a line").as_bytes()).unwrap();
        }
        drop(queue);
        let read = BufReader::new(reader).lines().count();
        let dropped: usize = reports.iter().sum();
        assert!(dropped > 0);
        assert_eq!(read + dropped, LINES);
    }
}
