//! What each option of a seat is worth, and how sure that is.

use dizhu_rules::{Action, Phase, View};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{Loss, bids};
use crate::internals::stake;
use crate::{Candidate, Network, Objective, hard};

/// An option, to be compared with the best.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighed {
    pub candidate: Candidate,
    /// The standard errors of its difference from the best.
    pub error: Loss,
    /// What the seat can expect to be playing for, before any more bombs.
    pub stake: f32,
}

/// How to weigh options.
#[derive(Clone, Copy)]
pub(super) struct Scales<'a> {
    pub network: &'a Network,
    pub objective: Objective,
    pub budget: u64,
}

impl Scales<'_> {
    /// The options of the seat to act, best first and with `made` among them. `None` if stopped.
    pub(super) fn weigh(
        self,
        view: &View,
        made: Option<Action>,
        rng: &mut Xoshiro256PlusPlus,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<Weighed>> {
        match view.board().phase() {
            _ if !view.is_my_turn() => Some(Vec::new()),
            Phase::Play => self.moves(view, made, rng, may_go_on),
            _ => bids::weigh(self, view, rng, may_go_on),
        }
    }

    fn moves(
        self,
        view: &View,
        _made: Option<Action>,
        _rng: &mut Xoshiro256PlusPlus,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Vec<Weighed>> {
        let weighed = |candidate| Weighed { candidate, error: Loss::default(), stake: stake(view) };
        let candidates = hard::analyze(self.network, view, self.objective);
        may_go_on().then(|| candidates.into_iter().map(weighed).collect())
    }
}
