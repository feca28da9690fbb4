//! A player that is a function of the caller's.

use std::fmt;
use std::sync::Arc;

use dizhu_rules::{Action, View};

use crate::report::Fault;

type Decide = dyn Fn(&View, u32) -> Result<Action, String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct Policy(pub(crate) Arc<Decide>);

impl Policy {
    pub(crate) fn decide(&self, view: &View, seed: u32) -> Result<Action, Fault> {
        self.0(view, seed).map_err(Fault::illegal)
    }
}

impl fmt::Debug for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Policy")
    }
}
