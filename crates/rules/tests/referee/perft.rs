//! How many ways a game can go in its first few moves.

use dizhu_rules::{Action, Bid, BySeat, Deal, Game, Hand, Phase, Rules, Seat};

use crate::naive::{self, Reading};
use crate::support::{by_seat, hand};

/// The deal in which seat 0 has won the auction, and nobody has doubled or opened.
fn start(rules: Rules, hands: [&str; 3], kitty: &str) -> Game {
    let deal = Deal::from_ranks(by_seat(hands.map(hand)), hand(kitty), Seat::FIRST).unwrap();
    let mut game = Game::new(rules, deal);
    if game.board().phase() == Phase::Auction {
        game.apply(Action::Bid(Bid::ONE)).unwrap();
    }
    while game.board().phase() != Phase::Play {
        game.apply(game.view(game.turn().unwrap()).actions()[0]).unwrap();
    }
    game
}

fn perft(game: &Game, depth: u32) -> usize {
    let actions = game.turn().map_or(Vec::new(), |seat| game.view(seat).actions());
    if depth == 1 {
        return actions.len();
    }
    let after = |action| {
        let mut game = game.clone();
        game.apply(action).unwrap();
        perft(&game, depth - 1)
    };
    actions.into_iter().map(after).sum()
}

/// The same count with nothing of the library's but its containers.
struct Naive {
    plays: BySeat<Vec<(Hand, Reading)>>,
}

impl Naive {
    fn perft(
        &self,
        hands: BySeat<Hand>,
        turn: Seat,
        table: Option<(Seat, Reading)>,
        depth: u32,
    ) -> usize {
        if depth == 0 || hands.values().any(|hand| hand.is_empty()) {
            return usize::from(depth == 0);
        }
        let table = table.filter(|(owner, _)| *owner != turn);
        let mut count = table.map_or(0, |_| self.perft(hands, turn.next(), table, depth - 1));
        for &(cards, reading) in &self.plays[turn] {
            if hands[turn].contains(cards)
                && table.is_none_or(|(_, over)| naive::beats(reading, over))
            {
                let mut hands = hands;
                hands[turn] -= cards;
                count += self.perft(hands, turn.next(), Some((turn, reading)), depth - 1);
            }
        }
        count
    }
}

#[test]
fn every_preset_has_its_perft_counts() {
    let mut presets: Vec<&str> = Rules::presets().map(|(name, _)| name).collect();
    for line in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [preset, a, b, c, kitty, counts @ ..] = words.as_slice() else { panic!("{line}") };
        let rules = Rules::preset(preset).unwrap();
        let game = start(rules, [a, b, c], kitty);
        let hands = game.hands();
        let naive = Naive { plays: hands.map(|hand| naive::plays(&rules, hand)) };
        let expected: Vec<usize> = counts.iter().map(|count| count.parse().unwrap()).collect();
        let naively = [1, 2, 3, 4, 5].map(|depth| naive.perft(hands, Seat::FIRST, None, depth));
        assert_eq!(expected, naively, "the naive version: {line}");
        assert_eq!(expected, [1, 2, 3, 4, 5].map(|depth| perft(&game, depth)), "{line}");
        presets.retain(|name| name != preset);
    }
    assert_eq!(presets, [""; 0], "presets with no counts");
}
