//! Work that no table is waiting for: who may ask for it, and how it is watched.

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dizhu_rules::Language;
use dizhu_table::Refusal;
use dizhu_table::study::Watch;
use serde_json::Value;
use tokio::sync::{oneshot, watch};

use crate::app::{App, lock};
use crate::limits::Slot;
use crate::pool::{Length, Pool};

/// With its wait for a thread.
pub(crate) const LONGEST_STUDY: Duration = Duration::from_secs(120);
const REVIEWS_KEPT: usize = 128;

/// Work that is waiting or under way. Dropping this stops it.
pub(crate) struct Study<T> {
    pub outcome: oneshot::Receiver<Result<T, Refusal>>,
    /// From 0 to 1, or `None` while it waits for a thread.
    pub progress: watch::Receiver<Option<f32>>,
    _slot: Slot,
}

impl App {
    /// For work that may take seconds.
    pub(crate) fn study<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&Watch) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Study<T>, Refusal> {
        Study::begin(&self.pool, Length::Long, self.limits.studies.take(Some(address))?, work)
    }

    /// For work of a few milliseconds: too long for the threads that serve sockets, and too short
    /// to wait behind the other kind.
    pub(crate) async fn briefly<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&Watch) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let slot = self.limits.brief_studies.take(Some(address))?;
        let mut study = Study::begin(&self.pool, Length::Brief, slot, work)?;
        (&mut study.outcome).await.map_err(|_| Refusal::Busy)?
    }
}

impl<T: Send + 'static> Study<T> {
    fn begin(
        pool: &Pool,
        length: Length,
        _slot: Slot,
        work: impl FnOnce(&Watch) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<Self, Refusal> {
        let (report, progress) = watch::channel(None);
        let give_way = pool.way_giver(length);
        let watch: Watch = Arc::new(move |done| {
            give_way();
            report.send(Some(done)).is_ok()
        });
        let outcome = pool.study(length, move || {
            watch(0.0);
            work(&watch)
        })?;
        Ok(Self { outcome, progress, _slot })
    }
}

type ReviewKey = (String, Language);

/// The latest reviews, by game and language. Text is far smaller than a tree of values.
#[derive(Default)]
pub(crate) struct Reviews(Mutex<VecDeque<(ReviewKey, String)>>);

impl Reviews {
    pub(crate) fn get(&self, key: &ReviewKey) -> Option<Value> {
        lock(&self.0)
            .iter()
            .find(|(kept, _)| kept == key)
            .and_then(|(_, review)| review.parse().ok())
    }

    pub(crate) fn keep(&self, key: ReviewKey, review: &Value) {
        let mut kept = lock(&self.0);
        kept.push_front((key, review.to_string()));
        kept.truncate(REVIEWS_KEPT);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::limits::Limits;
    use crate::{Config, Database};

    #[test]
    fn a_study_shows_its_progress_and_stops_once_nobody_waits_for_it() {
        let limits = Limits::new(&Config::new(([127, 0, 0, 1], 0).into(), Database::folder("")));
        let (pool, (log, notes)) = (Pool::new(), mpsc::channel());
        let endless = move |watch: &Watch| {
            watch(0.5);
            log.send("half").unwrap();
            while watch(0.5) {
                std::thread::yield_now();
            }
            log.send("stopped").map_err(|_| Refusal::Limit)
        };
        let study = Study::begin(&pool, Length::Long, limits.studies.insist(), endless).unwrap();
        assert_eq!((notes.recv(), *study.progress.borrow()), (Ok("half"), Some(0.5)));
        drop(study);
        assert_eq!(notes.recv(), Ok("stopped"));
        assert!(limits.studies.all_free());
    }
}
