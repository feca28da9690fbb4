//! Two clocks, since the system's can be set to any time and back.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use dizhu_table::Millis;

/// How far the dates of several servers may differ. One that is further ahead was a mistake.
pub(crate) const LARGEST_SKEW: Millis = 5 * 60_000;

/// The time that tables run on. It never jumps, and means nothing outside this process.
pub(crate) fn now() -> Millis {
    static START: LazyLock<(Instant, Millis)> = LazyLock::new(|| (Instant::now(), date()));
    let (started, start_date) = *START;
    start_date + started.elapsed().as_millis() as Millis
}

/// The time by the system's clock, for whatever is stored or shown.
pub(crate) fn date() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Millis
}

/// Whether a second has begun since this last said so: for a log line that a fault could flood.
pub(crate) fn once_a_second(last: &AtomicU64) -> bool {
    let second = now() / 1000;
    last.fetch_max(second, Ordering::Relaxed) < second
}
