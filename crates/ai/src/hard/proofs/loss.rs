//! Moves that lose in every deal of the hidden cards, even if the player's side could see them all.

use std::ops::ControlFlow::{self, Break, Continue};

use dizhu_rules::Side;
use dizhu_rules::variant::{BySeat, Pile, Play, View};

use super::opposition::opponents;
use crate::Objective;
use crate::hard::features::choose;
use crate::hard::holdings::Holdings;
use crate::hard::open_position::way_out;
use crate::hard::{OpenPosition, Outcome, Scoring, Value};

/// The most positions looked at for one move, with at most so many cards in all the hands.
const BUDGETS: [(usize, u32); 3] = [(10, 50_000), (14, 2_000), (usize::MAX, 100)];
/// With many cards about, a loss is looked for only if an opponent has no more than this to go.
const NEARLY_OUT: usize = 5;
/// The most hands of the next player that are tried for going out at once.
const MOST_HANDS: u32 = 2_000;

/// What a move is worth to its player if it is certain to lose. Each deal counts as in a fair shuffle.
pub(in crate::hard) fn certain_loss(view: &View, play: Option<Play>) -> Option<Value> {
    let board = view.board();
    let cards: usize = board.seats().map(|seat| board.cards_left(seat)).sum();
    let (most_cards, budget) = BUDGETS.into_iter().find(|(most, _)| cards <= *most)?;
    if most_cards == usize::MAX && opponents(view).all(|seat| board.cards_to_go(seat) > NEARLY_OUT)
    {
        return None;
    }
    let scoring = Scoring::new(board, Objective::Points);
    let mut prover =
        Prover { view, side: view.side()?, scoring, play, budget, wants_points: false };
    let any_loss = prover.over_every_deal()?;
    // The points take a wider search than the loss does.
    prover.budget = 4 * budget;
    prover.wants_points = true;
    Some(prover.over_every_deal().unwrap_or(any_loss))
}

struct Prover<'a> {
    view: &'a View<'a>,
    side: Side,
    scoring: Scoring,
    play: Option<Play>,
    budget: u32,
    /// Otherwise any loss will do.
    wants_points: bool,
}

impl<'a> Prover<'a> {
    /// With each bomb counted in full.
    fn position(&self, hands: BySeat<Pile>) -> OpenPosition<'a> {
        OpenPosition { tempering: 1.0, ..OpenPosition::new(self.view.board(), hands) }
    }

    /// The mean value of the move, unless it wins in some deal or the budget runs out.
    fn over_every_deal(&mut self) -> Option<Value> {
        let (board, all) = (self.view.board(), Holdings::new(self.view));
        let next = board.after(self.view.seat());
        let (mut total, mut weights, mut hands_tried) = (Value::default(), 0.0, 0);
        let outcome = all.try_each_of(next, &mut |holdings| {
            hands_tried += 1;
            if hands_tried > MOST_HANDS {
                return Break(());
            }
            let value = self.given_next_hand(holdings).map_or(Break(()), Continue)?;
            let weight = ways(all.free, all.free - holdings.free);
            total = total + value * weight;
            weights += weight;
            Continue(())
        });
        let mean = Value { win: -1.0, ..total.in_parts(weights) };
        (outcome.is_continue() && weights > 0.0).then_some(mean)
    }

    fn given_next_hand(&mut self, holdings: &Holdings) -> Option<Value> {
        let (board, me) = (self.view.board(), self.view.seat());
        let next = board.after(me);
        let over = self.play.or(board.to_beat().filter(|_| board.trick_owner() != Some(next)));
        let may_bomb = board.bombs_allowed(next) != Some(0);
        let goes_out = board.side(next) != Some(self.side)
            && way_out(board, next, holdings.hands[next], over, may_bomb).is_some();
        if goes_out {
            // The other hands do not matter, and may be left unfilled.
            let position = self.position(holdings.hands);
            let after = match position.after(self.play) {
                Outcome::Over(value) => value,
                Outcome::Choice(choice) => choice.decided()?,
            };
            let value = after.raised(position.factor(self.play)).for_side(self.side);
            return Some(value).filter(|value| value.win < 0.0);
        }
        let (mut total, mut weights) = (Value::default(), 0.0);
        let outcome = holdings.try_each(&mut |hands| {
            let position = self.position(hands);
            let value =
                self.after(position, self.play, f32::MIN, 0.0).filter(|value| value.win < 0.0);
            let weight = ways_of_all(holdings, hands);
            total = total + value.map_or(Break(()), Continue)? * weight;
            weights += weight;
            Continue(())
        });
        outcome.is_continue().then(|| total.in_parts(weights))
    }

    /// A move's value for the player's side, by alpha-beta between the scores `low` and `high`.
    fn after(
        &mut self,
        position: OpenPosition,
        play: Option<Play>,
        low: f32,
        high: f32,
    ) -> Option<Value> {
        self.budget = self.budget.checked_sub(1)?;
        let factor = position.factor(play);
        let value = match position.after(play) {
            Outcome::Over(value) => value.for_side(self.side),
            Outcome::Choice(next) => self.best(next, low / factor, high / factor)?,
        };
        Some(value.raised(factor))
    }

    fn best(&mut self, position: OpenPosition, mut low: f32, mut high: f32) -> Option<Value> {
        if !self.wants_points {
            (low, high) = (0.0, 0.0);
            if let Some(value) = position.decided() {
                return Some(value.for_side(self.side));
            }
        }
        let is_ours = position.side() == self.side;
        let mut best: Option<(f32, Value)> = None;
        let mut try_move = |play| -> ControlFlow<bool> {
            let value = self.after(position, play, low, high).map_or(Break(false), Continue)?;
            let score = self.scoring.score(value);
            if best.is_none_or(|(best, _)| if is_ours { score > best } else { score < best }) {
                best = Some((score, value));
            }
            let is_enough = if is_ours { score >= high } else { score <= low };
            if is_ours {
                low = low.max(score);
            } else {
                high = high.min(score);
            }
            if is_enough { Break(true) } else { Continue(()) }
        };
        let mut outcome = position.moves().try_for_each(|play| try_move(Some(play)));
        if outcome.is_continue() && position.to_beat.is_some() {
            outcome = try_move(None);
        }
        best.map(|(_, value)| value).filter(|_| outcome != Break(false))
    }
}

/// In how many ways `chosen` can be drawn from `pool`.
fn ways(pool: Pile, chosen: Pile) -> f32 {
    chosen.ranks().into_iter().map(|rank| choose(pool.count(rank), chosen.count(rank))).product()
}

fn ways_of_all(start: &Holdings, hands: BySeat<Pile>) -> f32 {
    let mut pool = start.free;
    let draw = |(seat, hand): (_, &Pile)| {
        let drawn = *hand - start.hands[seat];
        let ways = ways(pool, drawn);
        pool -= drawn;
        ways
    };
    hands.iter().map(draw).product()
}
