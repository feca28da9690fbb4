//! Choosing one move among those with the same result.

use dizhu_rules::{Action, Play, Side};

use super::length::Lengths;
use super::position::Position;
use super::search::Search;
use super::{Endgame, Limit};

/// The most cards in two hands, and in three, for which the length of the game is worked out.
const MEASURED_CARDS: [usize; 2] = [30, 21];

impl Search {
    /// The side that wins an endgame, which may be over.
    pub(super) fn endgame_winner(&mut self, endgame: &Endgame) -> Result<Side, Limit> {
        Position::of(endgame).map_or(Ok(endgame.mover()), |position| self.winner(position))
    }

    pub(super) fn winning_moves(&mut self, endgame: &Endgame) -> Result<Vec<Action>, Limit> {
        let mut winning = Vec::new();
        if self.endgame_winner(endgame)? == endgame.mover() {
            for action in endgame.moves() {
                if self.endgame_winner(&endgame.after_unchecked(action))? == endgame.mover() {
                    winning.push(action);
                }
            }
        }
        Ok(winning)
    }

    /// The most promising move that wins, or the most promising of all if none does.
    pub(super) fn natural_move(&mut self, endgame: &Endgame) -> Result<Option<Action>, Limit> {
        let Some(position) = Position::of(endgame) else { return Ok(None) };
        let winner = self.winner(position)?;
        for action in self.order.ranked(&position).0.into_iter().map(|(play, _)| play.into()) {
            if self.endgame_winner(&endgame.after_unchecked(action))? == winner {
                return Ok(Some(action));
            }
        }
        unreachable!("some move keeps the result")
    }

    pub(super) fn best_move(&mut self, endgame: &Endgame) -> Result<Option<Action>, Limit> {
        let cards: usize = endgame.seats().map(|seat| endgame.hand(seat).len()).sum();
        let measured = cards <= MEASURED_CARDS[endgame.seats().len() - 2];
        let Some(position) = Position::of(endgame).filter(|_| measured) else {
            return self.natural_move(endgame);
        };
        let winner = self.winner(position)?;
        let hurries = winner == position.mover();
        let mut lengths = Lengths::new(self, endgame.rules(), winner);
        let length = lengths.of(position)?;
        let mut best = Vec::new();
        for action in endgame.moves() {
            let moves = if hurries { length - 1 } else { length - 2 };
            if lengths.ends_after(position, action.play(), moves)? == hurries {
                best.push(action);
            }
        }
        let mut ranked = Vec::new();
        for action in best {
            // The loser sets the hardest problem, and otherwise both spend the least.
            let ways = if hurries { 0 } else { self.share_that_wins(endgame, action, winner)? };
            let spent = action.play().map(|play: Play| (play.rank(), play.cards(), play.kind()));
            ranked.push(((ways, action == Action::Pass, spent), action));
        }
        Ok(ranked.into_iter().min_by_key(|(order, _)| *order).map(|(_, action)| action))
    }

    /// How many in a thousand of the replies to a move leave `winner` winning.
    fn share_that_wins(
        &mut self,
        endgame: &Endgame,
        action: Action,
        winner: Side,
    ) -> Result<usize, Limit> {
        let next = endgame.after_unchecked(action);
        let all = next.moves().len();
        let winning = if next.mover() == winner { self.winning_moves(&next)?.len() } else { all };
        Ok(1000 * winning / all)
    }
}
