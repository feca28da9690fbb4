//! Shorthands, and strategies for cards, rules and games.

use std::num::NonZeroU32;

use dizhu_rules::{
    Action, Auction, Banned, Bid, BySeat, Card, CardSet, Deal, Game, Hand, Kind, Play, Rank, Rules,
    Seat, ShuttleKickers, SoloCopies,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(54);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn hand(text: &str) -> Hand {
    let ranks = text.chars().map(|symbol| Rank::from_symbol(symbol).unwrap());
    ranks.fold(Hand::EMPTY, |hand, rank| hand.checked_add(Hand::of(rank, 1)).unwrap())
}

pub(crate) fn play(text: &str) -> Play {
    Rules::standard().classify(hand(text)).unwrap()
}

pub(crate) fn seat(index: usize) -> Seat {
    Seat::from_index(index).unwrap()
}

pub(crate) fn by_seat<T: Copy>(values: [T; 3]) -> BySeat<T> {
    BySeat::from_fn(|seat| values[seat.index()])
}

pub(crate) fn bid(value: u8) -> Action {
    Action::Bid(Bid::new(value).unwrap())
}

pub(crate) fn standard_with(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::standard();
    change(&mut rules);
    rules
}

/// A word of a script: `b0` to `b3` bid, `d+` and `d-` double, `o+` and `o-` open, `-` passes, and
/// anything else is cards.
pub(crate) fn action(word: &str) -> Action {
    match word {
        "-" => Action::Pass,
        "d+" | "d-" => Action::Double(word == "d+"),
        "o+" | "o-" => Action::Open(word == "o+"),
        _ => match word.strip_prefix('b') {
            Some(value) => bid(value.parse().unwrap()),
            None => Action::Play(play(word)),
        },
    }
}

/// Seat 0 can go out with a plane, a bomb and the rocket, and seat 1 with a bomb and two chains.
pub(crate) fn stacked_deal() -> Deal {
    let hands = ["333344455566677KK", "8889999TTTJJJQQQK", "456778TJQKAAAA222"].map(hand);
    Deal::from_ranks(by_seat(hands), hand("2BR"), Seat::FIRST).unwrap()
}

/// The stacked deal after a script of [`action`] words.
pub(crate) fn game_after(rules: Rules, script: &str) -> Game {
    let mut game = Game::new(rules, stacked_deal());
    for word in script.split_whitespace() {
        game.apply(action(word)).unwrap_or_else(|error| panic!("{word} in {script}: {error}"));
    }
    game
}

pub(crate) fn deck() -> Vec<Card> {
    CardSet::DECK.iter().collect()
}

pub(crate) fn any_cards() -> impl Strategy<Value = CardSet> {
    subsequence(deck(), 0..=54).prop_map(CardSet::from_iter)
}

pub(crate) fn any_hand() -> impl Strategy<Value = Hand> {
    any_cards().prop_map(CardSet::hand)
}

/// Up to 20 cards from a few neighbouring ranks or many, so that planes and shuttles are common.
pub(crate) fn held_hand() -> impl Strategy<Value = Hand> {
    (0..12_usize, 3..=15_usize).prop_flat_map(|(lowest, ranks)| {
        let near = |card: &Card| (lowest..lowest + ranks).contains(&card.rank().index());
        let pool: Vec<Card> =
            deck().into_iter().filter(|card| near(card) || card.rank().is_joker()).collect();
        let most = pool.len().min(20);
        subsequence(pool, most / 3..=most).prop_map(|cards| CardSet::from_iter(cards).hand())
    })
}

/// A preset, or any mix of the switches.
pub(crate) fn any_rules() -> impl Strategy<Value = Rules> {
    use {ShuttleKickers as Shuttle, SoloCopies as Copies};
    let mixed = (
        any::<[bool; 10]>(),
        select(vec![Copies::One, Copies::Two, Copies::Three, Copies::Four]),
        select(vec![Shuttle::NoShuttles, Shuttle::One, Shuttle::Two]),
        subsequence(&Kind::ALL[1..], 0..3),
        select(Auction::ALL),
        0..20_u32,
    );
    let mixed = mixed.prop_map(|(flags, copies, shuttles, banned, auction, cap)| {
        standard_with(|rules| {
            [rules.both_jokers, rules.adjacent_trio, rules.twin_pairs, rules.body_kicker, ..] =
                flags;
            [.., rules.forced_landlord, rules.springs, rules.bombs_double, _, _, _] = flags;
            [.., rules.doubling, rules.open_hand, rules.draw_first_bidder] = flags;
            (rules.solo_copies, rules.quad_chain_kickers) = (copies, shuttles);
            rules.banned = banned.into_iter().try_fold(Banned::NONE, Banned::with).unwrap();
            (rules.auction, rules.cap) = (auction, NonZeroU32::new(cap));
        })
    });
    prop_oneof![select(Vec::from_iter(Rules::presets().map(|(_, rules)| rules))), mixed]
}

/// Every state of one random game, from the deal to the end.
pub(crate) fn any_game() -> impl Strategy<Value = Vec<Game>> {
    (any_rules(), any::<u64>(), any::<u64>()).prop_map(|(rules, seed, mut luck)| {
        let mut game = Game::new(rules, Deal::from_seed(seed).for_rules(&rules));
        let mut states = vec![game.clone()];
        while let Some(seat) = game.turn() {
            assert!(states.len() < 200, "the game does not end");
            luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let actions = game.view(seat).actions();
            game.apply(actions[(luck >> 33) as usize % actions.len()]).unwrap();
            states.push(game.clone());
        }
        states
    })
}
