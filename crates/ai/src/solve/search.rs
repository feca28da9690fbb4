//! Depth-first proof of who wins.

use std::cmp::Reverse;

use dizhu_rules::{Play, Rules, Side};

use super::Limit;
use super::dominance::Dominance;
use super::key::key;
use super::layouts::Layouts;
use super::position::{DOWN, Position, UP, other};
use super::run_out::Opposition;
use super::table::Table;

/// The positions between two calls of the stop check.
const STOP_INTERVAL: u64 = 4096;

/// A move and how promising it is. `None` is the pass.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub play: Option<Play>,
    pub score: i32,
}

pub(super) struct Search {
    pub rules: Rules,
    table: Table,
    layouts: Layouts,
    /// The moves of every position on the way down.
    choices: Vec<Choice>,
    killers: Vec<Option<Play>>,
    pub work: u64,
    most_work: u64,
    pub stop: Option<Box<dyn FnMut(u64) -> bool + Send>>,
}

impl Search {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            rules: Rules::default(),
            table: Table::new(bytes),
            layouts: Layouts::default(),
            choices: Vec::new(),
            killers: vec![None; 1 << 16],
            work: 0,
            most_work: 0,
            stop: None,
        }
    }

    /// Gets ready for a call.
    pub(super) fn begin(&mut self, rules: &Rules, budget: u64) {
        if *rules != self.rules {
            self.rules = *rules;
            self.table.clear();
            self.layouts = Layouts::default();
        }
        self.choices.clear();
        self.most_work = self.work.saturating_add(budget);
    }

    /// Counts one position against the budget.
    #[inline]
    pub(super) fn visit(&mut self) -> Result<(), Limit> {
        if self.work >= self.most_work {
            return Err(Limit::Budget);
        }
        self.work += 1;
        let stops = self.work.is_multiple_of(STOP_INTERVAL)
            && self.stop.as_mut().is_some_and(|stop| stop(self.work));
        if stops { Err(Limit::Stopped) } else { Ok(()) }
    }

    pub(super) fn winner(&mut self, position: Position) -> Result<Side, Limit> {
        self.visit()?;
        let position = position.after_forced_passes(&self.rules);
        let key = key(&position);
        let wins = match self.table.get(key) {
            Some(wins) => wins,
            None => {
                let before = self.work;
                let wins = self.prove(&position)?;
                self.table.insert(key, wins, self.work - before + 1);
                wins
            }
        };
        Ok(if wins { position.mover() } else { other(position.mover()) })
    }

    /// Whether the mover's side wins.
    fn prove(&mut self, position: &Position) -> Result<bool, Limit> {
        let opposition = Opposition::new(&self.rules, position.opponents());
        if position.over.is_none() {
            let layouts = self.layouts.of(&self.rules, position.hand());
            if layouts.iter().any(|layout| opposition.outlook(layout, None).sure) {
                return Ok(true);
            }
        }
        if !position.is_duel() && self.one_farmer_wins(position)? {
            return Ok(position.mover() == Side::Farmers);
        }
        let first = self.choices.len();
        let mut wins = self.list_choices(position, &opposition);
        if !wins {
            let slot = {
                use std::hash::BuildHasher;
                rustc_hash::FxBuildHasher.hash_one((
                    position.hand(),
                    position.over,
                    position.owner,
                    position.is_duel(),
                )) as usize
                    % self.killers.len()
            };
            let killer = self.killers[slot];
            for c in &mut self.choices[first..] {
                if killer.is_some()
                    && (c.play == killer || (c.play.is_none() && killer == position.over))
                {
                    c.score += 150;
                }
            }
            self.choices[first..].sort_unstable_by_key(|choice| Reverse(choice.score));
            for index in first..self.choices.len() {
                let play = self.choices[index].play;
                if self.winner(position.after(play))? == position.mover() {
                    self.killers[slot] = play.or(position.over);
                    wins = true;
                    break;
                }
            }
        }
        self.choices.truncate(first);
        Ok(wins)
    }

    /// Whether a farmer wins even if the other always passes. Duels are far smaller than the whole
    /// game, and each serves for every hand that the other farmer may have.
    fn one_farmer_wins(&mut self, position: &Position) -> Result<bool, Limit> {
        for duel in [UP, DOWN].into_iter().filter_map(|farmer| position.without(farmer)) {
            if self.winner(duel)? == Side::Farmers {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn counts_out(&mut self, position: &Position) -> bool {
        let opposition = Opposition::new(&self.rules, position.opponents());
        let layouts = self.layouts.of(&self.rules, position.hand());
        (position.over.is_none()
            && layouts.iter().any(|layout| opposition.outlook(layout, None).sure))
            || self.list_choices(position, &opposition)
    }

    /// The moves that are worth a search, the most promising first.
    pub(super) fn ranked(&mut self, position: &Position) -> Vec<Option<Play>> {
        self.choices.clear();
        self.list_choices(position, &Opposition::new(&self.rules, position.opponents()));
        self.choices.sort_unstable_by_key(|choice| Reverse(choice.score));
        self.choices.drain(..).map(|choice| choice.play).collect()
    }

    /// Adds the moves that are worth a search to `choices`, unless one is sure to win.
    fn list_choices(&mut self, position: &Position, opposition: &Opposition) -> bool {
        use std::ops::ControlFlow::*;
        let (rules, hand) = (&self.rules, position.hand());
        let dominance = Dominance::new(rules, position);
        let sure = rules.moves(hand, position.over).try_for_each(|play| {
            if play.cards() == hand {
                return Break(play);
            }
            if dominance.covers(play) {
                return Continue(());
            }
            let loser = Some(play).filter(|play| opposition.answers(*play));
            let mut cost = i32::MAX;
            for layout in self.layouts.of(rules, hand - play.cards()) {
                let outlook = opposition.outlook(layout, loser);
                if outlook.sure {
                    return Break(play);
                }
                cost = cost.min(100 * outlook.uncovered + 60 * i32::from(layout.plays));
            }
            let score = -cost - 4 * play.rank().index() as i32
                + play.cards().len() as i32
                + if loser.is_none() { 60 } else { 0 };
            self.choices.push(Choice { play: Some(play), score });
            Continue(())
        });
        if position.over.is_some() {
            let cost = self
                .layouts
                .of(rules, hand)
                .iter()
                .map(|layout| {
                    100 * opposition.outlook(layout, None).uncovered + 60 * i32::from(layout.plays)
                })
                .min()
                .unwrap_or(0);
            let friendly = position.turn != 0 && position.owner != 0;
            self.choices
                .push(Choice { play: None, score: -cost - if friendly { -50 } else { 100 } });
        }
        self.choices
            .extend(sure.break_value().map(|play| Choice { play: Some(play), score: i32::MAX }));
        sure.is_break()
    }
}
