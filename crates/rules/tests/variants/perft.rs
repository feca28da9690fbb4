//! How many ways a game can go in its first few moves.

use dizhu_rules::variant::{Deal, Game, Setup, Variant};

use crate::naive::{self, Counts, Naive, Plain};

fn perft(game: &Game, depth: usize) -> usize {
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

/// The same count with none of the library's logic.
struct NaiveGame {
    /// The plays of each seat's first hand.
    plays: Vec<Vec<Plain>>,
    hands: Vec<Counts>,
    handicap: usize,
}

impl NaiveGame {
    fn perft(&mut self, turn: usize, table: Option<(usize, Plain)>, depth: usize) -> usize {
        let is_over = naive::size(self.hands[0]) == 0
            || self.hands[1..].iter().any(|hand| naive::size(*hand) <= self.handicap);
        if depth == 0 || is_over {
            return usize::from(depth == 0);
        }
        let (hand, next) = (self.hands[turn], (turn + 1) % self.hands.len());
        let table = table.filter(|(owner, _)| *owner != turn);
        let mut count = if table.is_some() { self.perft(next, table, depth - 1) } else { 0 };
        for index in 0..self.plays[turn].len() {
            let play = self.plays[turn][index];
            if table.is_none_or(|(_, over)| play.beats(&over)) && naive::holds(hand, play.cards) {
                self.hands[turn] = std::array::from_fn(|rank| hand[rank] - play.cards[rank]);
                count += self.perft(next, Some((turn, play)), depth - 1);
            }
        }
        self.hands[turn] = hand;
        count
    }
}

#[test]
fn every_variant_has_its_perft_counts() {
    let mut unseen = Variant::ALL.to_vec();
    for line in include_str!("perft.txt").lines().filter(|line| !line.starts_with('#')) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let [variant, dealing, rules, seed, counts @ ..] = &words[..] else { panic!("{line}") };
        let setup = Setup::new(variant.parse().unwrap(), dealing.parse().unwrap());
        let setup = setup.with_rules(rules).unwrap().without_auction();
        let game = Game::new(Deal::from_seed(setup, seed.parse().unwrap()));
        let hands: Vec<Counts> = game.hands().values().copied().map(naive::counts).collect();
        let naive = Naive::new(game.board().plays());
        let plays = hands.iter().map(|hand| Vec::from_iter(naive.plays(*hand))).collect();
        let mut naive = NaiveGame { plays, hands, handicap: setup.house().handicap.into() };

        let expected: Vec<usize> = counts.iter().map(|count| count.parse().unwrap()).collect();
        let depths = 1..=expected.len();
        let naively = Vec::from_iter(depths.clone().map(|depth| naive.perft(0, None, depth)));
        assert_eq!(expected, naively, "the naive version: {line}");
        assert_eq!(expected, Vec::from_iter(depths.map(|depth| perft(&game, depth))), "{line}");
        unseen.retain(|variant| *variant != setup.variant());
    }
    assert_eq!(unseen, [], "variants with no counts");
}
