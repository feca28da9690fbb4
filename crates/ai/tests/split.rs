//! Splitting hands.

mod common;

use std::collections::HashMap;

use dizhu_ai::{Goal, SplitError, split};
use dizhu_rules::{Hand, Rank, RankSet, Rules};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn plays(rules: &str, hand: &str, goal: Goal) -> Vec<String> {
    let split = split(&rules.parse().unwrap(), hand.parse().unwrap(), goal).unwrap();
    split.plays().iter().map(ToString::to_string).collect()
}

/// Drawn from a few neighbouring ranks and the jokers, so that planes, fours and chains abound.
fn crowded_hand(size: usize, rng: &mut impl Rng) -> Hand {
    let lowest = Rank::from_index(rng.random_range(0..8)).unwrap();
    let pool = Hand::DECK.only(RankSet::run(lowest, rng.random_range(5..9)) | RankSet::JOKERS);
    (0..size).fold(Hand::EMPTY, |hand, _| {
        let left = pool - hand;
        hand + Hand::of(left.iter().nth(rng.random_range(0..left.len())).unwrap(), 1)
    })
}

/// Asks the classifier about every subset, where the split asks the generator.
fn brute_force(rules: &Rules, hand: Hand) -> usize {
    let mut subsets = vec![Hand::EMPTY];
    for rank in hand.ranks() {
        let grow = |subset| (0..=hand.count(rank)).map(move |n| subset + Hand::of(rank, n));
        subsets = subsets.into_iter().flat_map(grow).collect();
    }
    subsets.sort_by_key(|subset| subset.len());
    let plays: Vec<_> = subsets.iter().filter(|cards| rules.classify(**cards).is_ok()).collect();
    let mut fewest = HashMap::from([(Hand::EMPTY, 0)]);
    for &subset in &subsets[1..] {
        let held = plays.iter().filter(|play| subset.contains(***play));
        let least = held.map(|play| fewest[&(subset - **play)]).min().unwrap();
        fewest.insert(subset, least + 1);
    }
    fewest[&hand]
}

#[test]
fn the_fewest_split_matches_a_brute_force() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for rules in common::rule_sets(24, &mut rng) {
        for size in [5, 8, 10, 12, 14, 16] {
            let hand = crowded_hand(size, &mut rng);
            let found = split(&rules, hand, Goal::Fewest).unwrap().plays().len();
            assert_eq!(found, brute_force(&rules, hand), "{hand} under {rules}");
        }
    }
}

#[test]
fn a_split_is_legal_plays_that_use_up_the_hand() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for rules in common::rule_sets(40, &mut rng) {
        for size in 0..=20 {
            let hand = crowded_hand(size, &mut rng);
            for &goal in Goal::ALL {
                let mut left = hand;
                for &play in split(&rules, hand, goal).unwrap().plays() {
                    assert!(left.contains(play.cards()) && rules.check(play).is_ok());
                    left -= play.cards();
                }
                assert_eq!(left, Hand::EMPTY, "{hand} under {rules}");
            }
        }
    }
}

#[test]
fn each_kicker_switch_can_save_a_play() {
    for (hand, with, without) in [
        ("3333BR", "casual", "standard"),
        ("333344", "standard", "pagat"),
        ("3334445555", "casual", "douzero"),
        ("33334445", "casual", "douzero"),
        ("3334445556667778", "openspiel", "standard"),
        ("333356", "standard", "openspiel"),
        ("3333444479", "botzone", "botzone2"),
    ] {
        assert_eq!(plays(with, hand, Goal::Fewest).len(), 1, "{hand}");
        assert!(plays(without, hand, Goal::Fewest).len() > 1, "{hand}");
    }
}

#[test]
fn the_split_by_value_keeps_bombs_and_comes_in_arranging_order() {
    let arranged = plays("standard", "3 45678 9999 JJJ KK 2 BR", Goal::Value);
    assert_eq!(arranged[..3], ["BR", "9999", "345678"]);
    let arranged = plays("standard", "3 555 77 9 J 2", Goal::Value);
    assert_eq!(arranged, ["3555", "77", "2", "J", "9"]);
}

#[test]
fn the_split_by_value_keeps_a_long_chain_whole() {
    for chain in ["3456789TJQKA", "56789TJQKA", "778899TTJJQQKKAA", "TTTJJJQQQKKKAAA"] {
        assert_eq!(plays("standard", chain, Goal::Value), [chain]);
    }
}

#[test]
fn the_fewest_split_takes_low_kickers_where_it_can() {
    assert_eq!(plays("standard", "3 5 999 2 R", Goal::Fewest), ["3999", "R", "2", "5"]);
}

#[test]
fn a_stronger_hand_has_a_higher_value() {
    let value = |hand: &str| split(&Rules::standard(), hand.parse().unwrap(), Goal::Value);
    let values = ["34578", "3", "A", "R", "3333", "BR"].map(|hand| value(hand).unwrap().value());
    assert!(values.is_sorted_by(|a, b| a < b), "{values:?}");
}

#[test]
fn more_cards_than_a_landlord_holds_are_refused() {
    let refusal = split(&Rules::standard(), Hand::DECK, Goal::Fewest);
    assert_eq!(refusal, Err(SplitError::TooManyCards { found: 54, most: 20 }));
}
