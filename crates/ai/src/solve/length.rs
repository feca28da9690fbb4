//! How long a game lasts when the winner hurries and the loser holds out.

use dizhu_rules::{Play, Rules, Side};
use rustc_hash::FxHashMap;

use super::Limit;
use super::dominance::Dominance;
use super::position::{LANDLORD, Position};
use super::search::Search;
use crate::split::Fewest;

/// The positions that are remembered before all are forgotten.
const MOST_POSITIONS: usize = 1 << 18;

/// Measures games that `winner` wins, in moves of all seats, passes included.
pub(super) struct Lengths<'a> {
    search: &'a mut Search,
    rules: &'a Rules,
    winner: Side,
    fewest: Fewest,
    /// The least and the most that a position is known to last.
    bounds: FxHashMap<Position, (u8, u8)>,
}

impl<'a> Lengths<'a> {
    pub(super) fn new(search: &'a mut Search, rules: &'a Rules, winner: Side) -> Self {
        Self {
            search,
            rules,
            winner,
            fewest: Fewest::of_classic(rules),
            bounds: FxHashMap::default(),
        }
    }

    /// The length of the game from a position.
    pub(super) fn of(&mut self, position: Position) -> Result<u8, Limit> {
        let mut moves = 1;
        while !self.ends_within(position, moves)? {
            moves += 1;
        }
        Ok(moves)
    }

    /// Whether the winner can go out within `moves` after this one.
    pub(super) fn ends_after(
        &mut self,
        position: Position,
        play: Option<Play>,
        moves: u8,
    ) -> Result<bool, Limit> {
        if play.is_some_and(|play| play.cards() == position.hand()) {
            return Ok(true);
        }
        let next = position.after(play);
        Ok(self.has_time(next, moves)
            && (position.mover() != self.winner || self.search.winner(next)? == self.winner)
            && self.ends_within(next, moves)?)
    }

    fn ends_within(&mut self, position: Position, moves: u8) -> Result<bool, Limit> {
        self.search.visit()?;
        let (least, most) = self.bounds.get(&position).copied().unwrap_or((1, u8::MAX));
        if moves < least || moves >= most {
            return Ok(moves >= most);
        }
        let hurries = position.mover() == self.winner;
        let mut ends = !hurries;
        for play in self.choices(&position) {
            if self.ends_after(position, play, moves - 1)? == hurries {
                ends = hurries;
                break;
            }
        }
        if self.bounds.len() >= MOST_POSITIONS {
            self.bounds.clear();
        }
        self.bounds.insert(position, if ends { (least, moves) } else { (moves + 1, most) });
        Ok(ends)
    }

    /// The winner tries large plays first, and the loser small and high ones. A pass comes last.
    fn choices(&self, position: &Position) -> Vec<Option<Play>> {
        let mut moves = Dominance::moves(self.rules, position);
        let sign = if position.mover() == self.winner { -1 } else { 1 };
        let bulk = |play: Play| 16 * play.cards().len() as i32 - play.rank().index() as i32;
        moves.sort_by_key(|play| play.map_or(i32::MAX, |play| sign * bulk(play)));
        moves
    }

    /// Whether a winning hand would be out in time if it could play on every turn.
    fn has_time(&mut self, position: Position, moves: u8) -> bool {
        let players = if position.is_duel() { 2 } else { 3 };
        let mut role = position.turn;
        (0..players).any(|wait| {
            let (hand, wins) =
                (position.hands[role], (role == LANDLORD) == (self.winner == Side::Landlord));
            role = position.next(role);
            wins && self
                .fewest
                .fits(hand.into(), usize::from(moves).saturating_sub(wait).div_ceil(players))
        })
    }
}
