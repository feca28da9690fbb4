//! What to train, and for how long.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use dizhu_ai::Network;
use dizhu_ai::internals::{MAX_WIDTH, is_valid_width};
use dizhu_net::BLOCK;
use dizhu_rules::Rules;
use dizhu_rules::variant::Setup;
use serde::{Deserialize, Serialize};

use crate::TrainError;

/// How long a run lasts in all. The learning rate falls to nothing as the budget is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Budget {
    /// Time spent training, not counting the time between a stop and a resumption.
    Time(Duration),
    /// Games of self-play. With the same seed, threads and SIMD path, such a run repeats exactly.
    Games(u64),
}

/// What is `None` comes from the run that is being resumed, or for a new run from the default.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The rules to train under. By default `standard`.
    pub rules: Option<Rules>,
    /// The game to train for, in place of `rules`.
    pub setup: Option<Setup>,
    /// The units in the first layer of the actor and the critic: a multiple of 32, by default 256.
    pub width: Option<usize>,
    /// Fixes the first weights and the games. By default 0.
    pub seed: Option<u64>,
    /// By default ten minutes. Unlike the above, it may change when a run is resumed.
    pub budget: Option<Budget>,
    /// By default one for each core.
    pub threads: Option<NonZero<usize>>,
    /// Weights for a new run to start from, in place of random ones. They set the width.
    pub start: Option<Arc<Network>>,
}

impl Options {
    /// The most threads that a run uses. Each keeps a gradient of its own.
    pub const MAX_THREADS: usize = 256;

    pub(crate) fn game(&self) -> Option<Setup> {
        self.setup.or(self.rules.map(Setup::from))
    }

    pub(crate) fn check(&self) -> Result<(), TrainError> {
        let refuse = |reason: String| Err(TrainError::BadOption(reason));
        match (self.width, self.budget) {
            (Some(width), _) if !is_valid_width(width) => refuse(format!(
                "the width must be a multiple of {BLOCK} up to {MAX_WIDTH}, not {width}"
            )),
            (Some(_), _) if self.start.is_some() => {
                refuse("the weights to start from set the width".into())
            }
            _ if self.rules.is_some() && self.setup.is_some() => {
                refuse("a setup has its own rules".into())
            }
            (_, Some(Budget::Games(0) | Budget::Time(Duration::ZERO))) => {
                refuse("the budget is zero".into())
            }
            _ if self.threads.is_some_and(|threads| threads.get() > Self::MAX_THREADS) => {
                refuse(format!("a run has at most {} threads", Self::MAX_THREADS))
            }
            _ => Ok(()),
        }
    }
}
