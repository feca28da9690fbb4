//! What every request and every room shares.

use dizhu_table::Millis;
use tokio::sync::watch;

use crate::Config;
use crate::limits::Limits;
use crate::pool::Pool;
use crate::rooms::Rooms;
use crate::site::Site;
use crate::store::Store;
use crate::studies::Reviews;

const LONGEST_BOT_PAUSE: u128 = 60_000;

pub(crate) struct App {
    pub config: Config,
    pub site: Site,
    pub store: Store,
    pub rooms: Rooms,
    pub pool: Pool,
    pub reviews: Reviews,
    pub limits: Limits,
    /// Turns true when the server is to stop.
    pub stop: watch::Sender<bool>,
}

impl App {
    pub(crate) fn bot_pause(&self) -> Millis {
        self.config.bot_pause.as_millis().min(LONGEST_BOT_PAUSE) as Millis
    }

    /// Ends when the server is to stop.
    pub(crate) async fn stopping(&self) {
        // The sender is a field of `self`, so the wait cannot fail.
        let _ = self.stop.subscribe().wait_for(|stop| *stop).await;
    }
}

/// Locks a mutex whose value stays sound even if a holder panicked.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
