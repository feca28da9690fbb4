//! Wins with few cards left, against opponents who may hold whatever suits them.
//!
//! An opponent's cards are chosen only as they are played, so the player's own moves depend on
//! nothing hidden. A partner goes out if sure to be able to, passes otherwise, and leads anything.

use std::ops::ControlFlow::{Break, Continue};

use dizhu_rules::variant::{Board, BySeat, Pile, Play, Seat, View};
use rustc_hash::FxHashMap;

use super::Mine;
use crate::hard::holdings::{Holdings, try_each_choice};
use crate::hard::open_position::way_out;

/// The most positions looked at for one decision, with at most so many cards in all the hands.
const BUDGETS: [(usize, u32); 3] = [(10, 20_000), (14, 1_500), (22, 150)];
/// A partner with more cards than this is never sure to go out.
const MOST_PARTNERS_CARDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    mine: Mine,
    /// What the landlord is known to hold, and the cards that could be anywhere.
    known: Pile,
    free: Pile,
    cards_left: BySeat<u8>,
    turn: Seat,
    to_beat: Option<(Seat, Play)>,
}

pub(super) struct Endgame<'a> {
    view: View<'a>,
    board: &'a Board,
    budget: u32,
    leads: FxHashMap<Position, bool>,
}

impl<'a> Endgame<'a> {
    pub(super) fn new(view: &View<'a>) -> Self {
        let board = view.board();
        let cards: usize = board.seats().map(|seat| board.cards_left(seat)).sum();
        let budget =
            BUDGETS.into_iter().find(|(most, _)| cards <= *most).map_or(0, |(_, budget)| budget);
        // A partner who is next and nearly out can end the game whatever the others hold.
        let next = board.after(view.seat());
        let feeds_partner = board.side(next) == view.side() && board.cards_left(next) <= 2;
        let budget = if feeds_partner { budget.max(100) } else { budget };
        Self { view: *view, board, budget, leads: FxHashMap::default() }
    }

    pub(super) fn wins(&mut self, play: Option<Play>) -> bool {
        if self.budget == 0 {
            return false;
        }
        let Self { view, board, .. } = *self;
        let holdings = Holdings::new(&view);
        let position = Position {
            mine: Mine::of(&view),
            known: view.unseen() - holdings.free,
            free: holdings.free,
            cards_left: BySeat::from_fn(board.variant(), |seat| board.cards_left(seat) as u8),
            turn: view.seat(),
            to_beat: board.trick_owner().zip(board.to_beat()),
        };
        self.wins_after(position, play)
    }

    fn wins_after(&mut self, mut position: Position, play: Option<Play>) -> bool {
        let seat = position.turn;
        if let Some(play) = play {
            if seat == self.view.seat() {
                position.mine = position.mine.after(play);
            } else {
                let known = self.known_to(&position, seat) & play.cards();
                position.known -= known;
                position.free -= play.cards() - known;
            }
            position.cards_left[seat] -= play.cards().len() as u8;
            position.to_beat = Some((seat, play));
            if usize::from(position.cards_left[seat]) <= self.board.may_keep(seat) {
                return self.board.side(seat) == self.view.side();
            }
        }
        position.turn = self.board.after(seat);
        position.to_beat = position.to_beat.filter(|(owner, _)| *owner != position.turn);
        if position.to_beat.is_some() {
            return self.wins_from(position);
        }
        if let Some(&wins) = self.leads.get(&position) {
            return wins;
        }
        let wins = self.wins_from(position);
        self.leads.insert(position, wins);
        wins
    }

    fn wins_from(&mut self, position: Position) -> bool {
        let Some(budget) = self.budget.checked_sub(1) else { return false };
        self.budget = budget;
        let (seat, over) = (position.turn, position.to_beat.map(|(_, play)| play));
        if seat == self.view.seat() {
            let mut plays = position.mine.moves(&self.view, over).to_vec();
            plays.sort_by_key(|play| std::cmp::Reverse(play.cards().len()));
            return plays.into_iter().any(|play| self.wins_after(position, Some(play)))
                || (over.is_some() && self.wins_after(position, None));
        }
        if self.board.side(seat) == self.view.side() {
            if self.is_sure_to_go_out(&position, over) {
                return true;
            } else if over.is_some() {
                return self.wins_after(position, None);
            }
        }
        let Some(plays) = self.possible_plays(&position, over) else { return false };
        plays.into_iter().all(|play| self.wins_after(position, Some(play)))
            && (over.is_none() || self.wins_after(position, None))
    }

    /// What the seat to move could play, the longest and highest first, unless that is too much.
    fn possible_plays(&mut self, position: &Position, over: Option<Play>) -> Option<Vec<Play>> {
        let known = self.known_to(position, position.turn);
        let room = usize::from(position.cards_left[position.turn]) - known.len();
        let pool = known + (position.free & Pile::of_each(position.free.ranks(), room));
        let (mut plays, mut looked_at) = (Vec::new(), 0);
        let listed = self.board.plays().moves(pool, over).try_for_each(|play| {
            plays.extend(((play.cards() - known).len() <= room).then_some(play));
            looked_at += 1;
            if looked_at / 8 > self.budget { Break(()) } else { Continue(()) }
        });
        self.budget = self.budget.saturating_sub(looked_at / 8);
        plays.sort_by_key(|play| std::cmp::Reverse((play.cards().len(), play.rank())));
        listed.is_continue().then_some(plays)
    }

    fn is_sure_to_go_out(&self, position: &Position, over: Option<Play>) -> bool {
        let (seat, cards) = (position.turn, position.cards_left[position.turn].into());
        let may_bomb = self.board.bombs_allowed(seat).is_none();
        let mut goes_out = |hand| {
            way_out(self.board, seat, hand, over, may_bomb).map_or(Break(()), |_| Continue(()))
        };
        cards <= MOST_PARTNERS_CARDS
            && try_each_choice(position.free, cards, Pile::EMPTY, &mut goes_out).is_continue()
    }

    fn known_to(&self, position: &Position, seat: Seat) -> Pile {
        if self.board.landlord() == Some(seat) { position.known } else { Pile::EMPTY }
    }
}
