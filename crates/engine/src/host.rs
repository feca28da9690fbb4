//! What the program around the engine allows a query.

use std::fmt;
use std::sync::Arc;

use crate::Answer;
use crate::answer::respond;

/// Answers queries as [`answer`](crate::answer) does, with bounds on their searches.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let start = Instant::now();
/// let is_late = move || start.elapsed() > Duration::from_secs(1);
/// let host = dizhu_engine::Host::new().with_max_budget(4.0).with_stop(is_late);
/// assert!(host.answer_op("classify", r#"{"cards": "3333"}"#).error().is_none());
/// ```
#[derive(Clone, Default)]
pub struct Host {
    max_budget: Option<f64>,
    stop: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

impl Host {
    /// A host that allows any budget and never stops a search.
    pub fn new() -> Self {
        Self::default()
    }

    /// Refuses a `budget` of more than `times` the default for its search, since each search counts
    /// its work in units of its own. Below 1, this lowers the defaults too.
    #[must_use]
    pub fn with_max_budget(self, times: f64) -> Self {
        Self { max_budget: Some(times), ..self }
    }

    /// Has a search ask `stop` every so often, and end at a yes as if its budget had run out.
    #[must_use]
    pub fn with_stop(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// Answers a query.
    pub fn answer(&self, query: impl AsRef<[u8]>) -> Answer {
        respond(self, None, query.as_ref())
    }

    /// Answers a query whose op is known from elsewhere, such as a URL, and so need not be in it.
    pub fn answer_op(&self, op: &str, query: impl AsRef<[u8]>) -> Answer {
        respond(self, Some(op), query.as_ref())
    }

    /// The largest budget for a search whose default is `usual`.
    pub(crate) fn most_budget(&self, usual: u64) -> u64 {
        self.max_budget.map_or(u64::MAX, |times| ((usual as f64 * times) as u64).max(1))
    }

    pub(crate) fn says_stop(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop())
    }
}

impl fmt::Debug for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Host").field("max_budget", &self.max_budget).finish_non_exhaustive()
    }
}
