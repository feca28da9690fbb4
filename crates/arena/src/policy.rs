//! A player that is a function of the caller's.

use std::fmt;
use std::sync::Arc;

use dizhu_rules::variant::{Action, View};

use crate::report::Fault;

type Decide = dyn Fn(&View, u32) -> Result<Action, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Policy {
    pub decide: Arc<Decide>,
    /// Whether the caller's function takes the classic types.
    pub is_classic: bool,
}

impl Policy {
    pub(crate) fn decide(&self, view: &View, seed: u32) -> Result<Action, Fault> {
        (self.decide)(view, seed).map_err(Fault::illegal)
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Policy")
    }
}
