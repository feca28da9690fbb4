//! The order in which to try moves.

use dizhu_net::{Net, Trace};
use dizhu_rules::{Play, Rules, Side};
use rustc_hash::FxHashMap;

use super::dominance::Dominance;
use super::guide::{Guide, Rating};
use super::position::Position;

/// The positions whose odds are remembered before all are forgotten.
const MOST_ODDS: usize = 1 << 16;

/// A move, with `None` for the pass, and its [promise](Rating::promise).
pub(super) type Choice = (Option<Play>, f32);

/// The guide with its weights, for one rule set.
pub(super) struct Order {
    net: &'static Net,
    rules: Rules,
    pub guide: Guide,
    trace: Trace,
    odds: FxHashMap<Position, f32>,
}

impl Order {
    pub(super) fn new(net: &'static Net) -> Self {
        let (rules, guide, trace, odds) = Default::default();
        Self { net, rules, guide, trace, odds }
    }

    pub(super) fn set_rules(&mut self, rules: &Rules) {
        if *rules != self.rules {
            *self = Self { rules: *rules, ..Self::new(self.net) };
        }
    }

    /// Empties `moves` onto the end of `choices`, the most promising first. If one is sure to win it
    /// is the only one added, and the answer is true.
    pub(super) fn sort(
        &mut self,
        position: &Position,
        moves: &mut Vec<Option<Play>>,
        choices: &mut Vec<Choice>,
    ) -> bool {
        // A dominated move changes no result, but its refutation makes a proof more general.
        let (first, dominance) = (choices.len(), Dominance::new(&self.rules, position));
        let covered = moves.extract_if(.., |play| play.is_some_and(|play| dominance.covers(play)));
        choices.extend(covered.map(|play| (play, f32::MIN)));
        let record = |play, rating: Rating| choices.push((play, rating.promise()));
        let sure = self.guide.rate(self.net, &mut self.trace, &self.rules, position, moves, record);
        moves.clear();
        if sure.is_some() {
            choices.truncate(first);
            choices.push((sure, f32::MAX));
        }
        choices[first..].sort_by(|(_, a), (_, b)| b.total_cmp(a));
        sure.is_some()
    }

    /// The moves that are worth a search, the most promising first, and whether it is sure to win.
    pub(super) fn ranked(&mut self, position: &Position) -> (Vec<Choice>, bool) {
        let mut choices = Vec::new();
        let sure = self.sort(position, &mut Dominance::moves(&self.rules, position), &mut choices);
        (choices, sure)
    }

    /// The guide's log-odds that the farmers win.
    pub(super) fn farmer_odds(&mut self, position: Position) -> f32 {
        let Self { net, rules, guide, trace, odds } = self;
        if odds.len() >= MOST_ODDS {
            odds.clear();
        }
        let position = position.after_forced_passes();
        *odds.entry(position).or_insert_with(|| {
            let (moves, mut best) = (Dominance::moves(rules, &position), f32::MIN);
            let record = |_, rating: Rating| best = best.max(rating.odds);
            let sure = guide.rate(net, trace, rules, &position, &moves, record);
            let best = if sure.is_some() { f32::MAX } else { best };
            if position.mover() == Side::Farmers { best } else { -best }
        })
    }
}
