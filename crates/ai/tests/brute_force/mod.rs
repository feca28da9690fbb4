//! Who wins, by a search that shares nothing with the solver's and knows nothing of the cards.

use dizhu_ai::Endgame;
use dizhu_rules::{Action, Hand, Play, Seat, Side};
use rustc_hash::FxHashMap;

/// The hands, the turn and the trick.
type Key = ([Hand; 3], Seat, Option<(Seat, Play)>);

/// For the positions that follow from one start.
#[derive(Default)]
pub(crate) struct BruteForce(FxHashMap<Key, Side>);

impl BruteForce {
    pub(crate) fn winning_moves(&mut self, endgame: &Endgame) -> Vec<Action> {
        let mover = endgame.side(endgame.turn().unwrap());
        let mut moves = endgame.moves();
        moves.retain(|action| self.winner(&endgame.after(*action).unwrap()) == mover);
        moves
    }

    fn winner(&mut self, endgame: &Endgame) -> Side {
        let Some(seat) = endgame.turn() else { return endgame.winner().unwrap() };
        let hands = [seat, seat.next(), seat.previous()].map(|seat| endgame.hand(seat));
        let key = (hands, seat, endgame.trick_owner().zip(endgame.to_beat()));
        if let Some(known) = self.0.get(&key) {
            return *known;
        }
        let mut moves = endgame.moves();
        // Popped with the largest play first, which finds a win soonest.
        moves.reverse();
        moves.sort_by_key(|action| action.play().map(|play| play.cards().len()));
        let winner = loop {
            let winner = self.winner(&endgame.after(moves.pop().unwrap()).unwrap());
            if winner == endgame.side(seat) || moves.is_empty() {
                break winner;
            }
        };
        self.0.insert(key, winner);
        winner
    }
}
