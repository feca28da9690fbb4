//! What every request and every room shares.

use std::collections::HashSet;
use std::sync::Arc;

use dizhu_rules::{Language, Localize};
use dizhu_table::{Millis, Refusal};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::Config;
use crate::cluster::Cluster;
use crate::limits::Limits;
use crate::metrics::Metrics;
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
    pub cluster: Cluster,
    pub pool: Arc<Pool>,
    pub reviews: Reviews,
    pub limits: Limits,
    pub metrics: Arc<Metrics>,
    /// The ids of players and the codes of rooms that were deleted lately.
    pub removed: watch::Sender<HashSet<String>>,
    /// Turns true when the server is to stop.
    pub stop: watch::Sender<bool>,
}

impl App {
    pub(crate) fn bot_pause(&self) -> Millis {
        self.config.bot_pause.as_millis().min(LONGEST_BOT_PAUSE) as Millis
    }

    /// Counts a refusal, and words it as the protocol's error.
    pub(crate) fn error(&self, refusal: &Refusal, language: Language) -> Value {
        self.metrics.refuse(refusal);
        json!({"code": refusal.code(), "message": refusal.localize(language)})
    }

    pub(crate) fn is_stopping(&self) -> bool {
        *self.stop.borrow()
    }

    pub(crate) fn is_ready(&self) -> bool {
        !self.is_stopping() && !self.store.is_failing() && self.is_sure_of_lease()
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
