//! The time by the system's clock, except that it never goes back. If it did, every bot and every
//! turn's clock would wait for it to catch up.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use dizhu_table::Millis;

pub(crate) fn now() -> Millis {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
    static START_TIME: AtomicU64 = AtomicU64::new(0);
    let system = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    steady(&START_TIME, system.as_millis() as Millis, STARTED.elapsed().as_millis() as Millis)
}

/// Whether a second has begun since this last said so: for a log line that a fault could flood.
pub(crate) fn once_a_second(last: &AtomicU64) -> bool {
    let second = now() / 1000;
    last.fetch_max(second, Ordering::Relaxed) < second
}

/// `start_time` moves forward when the system's time gains on `running`, as it does after a sleep.
fn steady(start_time: &AtomicU64, system: Millis, running: Millis) -> Millis {
    let implied = system.saturating_sub(running);
    start_time.fetch_max(implied, Ordering::Relaxed).max(implied) + running
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_follows_a_clock_that_is_set_forward_but_not_one_that_is_set_back() {
        let start_time = AtomicU64::new(0);
        let readings = [(5000, 0), (5010, 10), (1020, 20), (1030, 30), (9040, 40)];
        let times = readings.map(|(system, running)| steady(&start_time, system, running));
        assert_eq!(times, [5000, 5010, 5020, 5030, 9040]);
    }
}
