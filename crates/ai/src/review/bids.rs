//! What a bid, a double or an open hand is worth. Each answer is tried on the same deals of the
//! hidden cards, and a deal counts for as much as it fits what the others have said.

use dizhu_rules::{Action, Board, BySeat, Deal, Hand, Phase, Rank, Seat, View};
use rand::Rng;
use rand::seq::SliceRandom;

use super::Loss;
use super::weigh::{Scales, Weighed};
use crate::internals::{Evaluator, OpenPosition, Scoring, Value, best, stake};
use crate::{Candidate, Objective, hard};

/// What one deal takes from the budget. An open hand takes more, since its games are played out.
const DEAL_COST: u64 = 50;
const OPENING_DEAL_COST: u64 = 200;
/// Fewer than this would say too little about their own noise.
const FEWEST_DEALS: u64 = 16;
/// In points: how much worse than the best a bid must look to be e times less likely.
const TEMPERATURE: f32 = 0.5;
/// People make odd bids, so no bid is less likely than this beside the best.
const LEAST_LIKELY: f32 = 0.1;

/// Every answer, best first. `None` if stopped.
pub(super) fn weigh(
    scales: Scales,
    view: &View,
    rng: &mut impl Rng,
    may_go_on: &mut dyn FnMut() -> bool,
) -> Option<Vec<Weighed>> {
    let (actions, mut evaluator) = (view.actions(), Evaluator::default());
    let cost = if view.board().phase() == Phase::Opening { OPENING_DEAL_COST } else { DEAL_COST };
    let (mut weights, mut trials) = (Vec::new(), vec![Vec::new(); actions.len()]);
    for _ in 0..(scales.budget / cost).max(FEWEST_DEALS) {
        may_go_on().then_some(())?;
        let mut deal = Imagined::new(scales, view, rng);
        weights.push(deal.likelihood(&mut evaluator));
        for (action, trials) in actions.iter().zip(&mut trials) {
            trials.push(deal.try_out(*action, &mut evaluator));
        }
    }

    let total: f32 = weights.iter().sum();
    let mean = |value: &dyn Fn(usize) -> f32| {
        weights.iter().enumerate().map(|(deal, weight)| weight * value(deal)).sum::<f32>() / total
    };
    let standard_error = |value: &dyn Fn(usize) -> f32| {
        let centre = mean(value);
        (mean(&|deal| weights[deal] * (value(deal) - centre).powi(2)) / total).sqrt()
    };
    let score = |trials: &[Trial]| match scales.objective {
        Objective::Points => mean(&|deal| trials[deal].points),
        Objective::Win => mean(&|deal| trials[deal].win),
    };
    let mut options: Vec<_> = actions.into_iter().zip(trials).collect();
    // The sort is stable, so among equals the lowest stake comes first.
    options.sort_by(|(_, a), (_, b)| score(b).total_cmp(&score(a)));
    let best = &options[0].1;
    let describe = |(action, trials): &(Action, Vec<Trial>)| Weighed {
        candidate: Candidate {
            action: *action,
            win: mean(&|deal| trials[deal].win),
            points: mean(&|deal| trials[deal].points),
        },
        error: Loss {
            win: standard_error(&|deal| best[deal].win - trials[deal].win),
            points: standard_error(&|deal| best[deal].points - trials[deal].points),
        },
        stake: mean(&|deal| trials[deal].stake),
    };
    Some(options.iter().map(describe).collect())
}

/// What one answer leads to on one deal.
#[derive(Clone, Copy)]
struct Trial {
    win: f32,
    points: f32,
    stake: f32,
}

/// A deal that fits a view.
struct Imagined<'a> {
    scales: Scales<'a>,
    view: View<'a>,
    dealt: BySeat<Hand>,
    kitty: Hand,
    /// What the deal is worth to each landlord, once the critic has been asked.
    worth: BySeat<Option<Value>>,
}

impl<'a> Imagined<'a> {
    fn new(scales: Scales<'a>, view: &View<'a>, rng: &mut impl Rng) -> Self {
        let (board, me) = (view.board(), view.seat());
        let is_landlord = board.landlord() == Some(me);
        let kitty = match board.kitty() {
            Hand::EMPTY => {
                draw(if is_landlord { view.hand() } else { view.unseen() }, Deal::KITTY_SIZE, rng)
            }
            shown => shown,
        };
        let mut dealt = BySeat::default();
        dealt[me] = if is_landlord { view.hand() - kitty } else { view.hand() };
        let others = Hand::DECK - dealt[me] - kitty;
        dealt[me.next()] = draw(others, others.len() / 2, rng);
        dealt[me.previous()] = others - dealt[me.next()];
        Self { scales, view: *view, dealt, kitty, worth: BySeat::default() }
    }

    /// How well these hands explain what the others have said so far.
    fn likelihood(&self, evaluator: &mut Evaluator) -> f32 {
        let now = self.view.board();
        let auction = now.history().first().filter(|first| first.action.phase() == Phase::Auction);
        let mut board = match (auction, now.landlord()) {
            (Some(first), _) => Board::new(*now.rules(), first.seat),
            (None, Some(landlord)) => {
                Board::after_auction(*now.rules(), landlord, now.stakes().bid)
            }
            (None, None) => return 1.0,
        };
        self.show_cards(&mut board);
        let scoring = Scoring::before_play(now.rules(), Objective::Points);
        let (mut likelihood, mut choices) = (1.0, Vec::new());
        for event in now.history() {
            if event.seat != self.view.seat() {
                let view = self.view_of(&board, event.seat);
                evaluator.compare_bids(&self.scales.network.nets, view, &mut choices);
                let top = choices[best(&choices, scoring)].value;
                let said = choices.iter().find(|choice| choice.action == event.action);
                let gap = said.map_or(0.0, |said| scoring.score(said.value - top));
                likelihood *= (gap / TEMPERATURE).exp().max(LEAST_LIKELY);
            }
            self.apply(&mut board, event.action);
        }
        likelihood
    }

    /// Takes `action`, and lets `hard` speak for everybody from there on.
    fn try_out(&mut self, action: Action, evaluator: &mut Evaluator) -> Trial {
        let (mut board, me) = (self.view.board().clone(), self.view.seat());
        // The critic does not know what an open hand gives away, so such a game is played out.
        let plays_out = board.phase() == Phase::Opening;
        self.apply(&mut board, action);
        self.go_on(&mut board, &[Phase::Auction, Phase::Doubling]);
        let stake = stake(&self.view_of(&board, me));
        if plays_out {
            self.go_on(&mut board, &[Phase::Play]);
        }
        if let Some(settlement) = board.settlement() {
            // A deal that all pass is neither won nor lost.
            let points = settlement.scores[me];
            return Trial { win: (points.signum() + 1) as f32 / 2.0, points: points as f32, stake };
        }
        let landlord = board.landlord().expect("the auction is over, and the game is not");
        let position = OpenPosition::new(&board, BySeat::from_fn(|seat| self.hand(&board, seat)));
        let nets = &self.scales.network.nets;
        let for_landlord = *self.worth[landlord]
            .get_or_insert_with(|| evaluator.critic(nets, position).of_position());
        let value = for_landlord * if me == landlord { 1.0 } else { -1.0 };
        let points = stake * Scoring::new(&board, Objective::Points).score(value);
        Trial { win: (value.win + 1.0) / 2.0, points, stake }
    }

    /// Has `hard` act for as long as the game is in one of these phases.
    fn go_on(&self, board: &mut Board, phases: &[Phase]) {
        while let Some(seat) = board.turn().filter(|_| phases.contains(&board.phase())) {
            let Scales { network, objective, .. } = self.scales;
            let action = hard::decide(network, &self.view_of(board, seat), objective);
            self.apply(board, action);
        }
    }

    fn hand(&self, board: &Board, seat: Seat) -> Hand {
        let kitty = if board.landlord() == Some(seat) { self.kitty } else { Hand::EMPTY };
        self.dealt[seat] + kitty - board.played_by(seat)
    }

    fn view_of<'b>(&self, board: &'b Board, seat: Seat) -> View<'b> {
        board.view(seat, self.hand(board, seat)).expect("the hands come from one deal")
    }

    fn apply(&self, board: &mut Board, action: Action) {
        board.apply(action).expect("the action is legal");
        self.show_cards(board);
    }

    /// Turns up what a referee would have by now.
    fn show_cards(&self, board: &mut Board) {
        let Some(landlord) = board.landlord() else { return };
        board.show_kitty(self.kitty).expect("there is a landlord");
        if board.stakes().open_hand && board.open_hand().is_none() {
            board.show_hand(self.hand(board, landlord)).expect("the hand was opened");
        }
    }
}

fn draw(pool: Hand, count: usize, rng: &mut impl Rng) -> Hand {
    let mut cards: Vec<Rank> = pool.iter().collect();
    let (drawn, _) = cards.partial_shuffle(rng, count);
    drawn.iter().fold(Hand::EMPTY, |hand, rank| hand + Hand::of(*rank, 1))
}
