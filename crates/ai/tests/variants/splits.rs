//! Splitting hands with wild cards and with two decks.

use std::collections::HashMap;

use dizhu_ai::variant::split;
use dizhu_ai::{Goal, SplitError};
use dizhu_rules::variant::{Deal, Dealing, Pile, PlayRules, Setup, Variant};
use dizhu_rules::{Rank, RankSet};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::setups;

fn rules(variant: Variant, wilds: &str) -> PlayRules {
    let wilds = if wilds.is_empty() { Default::default() } else { wilds.parse().unwrap() };
    Setup::new(variant, Dealing::Fair).plays(wilds)
}

fn plays(rules: PlayRules, hand: &str, goal: Goal) -> Vec<String> {
    let split = split(&rules, hand.parse().unwrap(), goal).unwrap();
    split.plays().iter().map(ToString::to_string).collect()
}

/// Drawn from a few neighbouring ranks, the wild ones and the jokers, so that large plays abound.
fn crowded_hand(rules: &PlayRules, size: usize, rng: &mut impl Rng) -> Pile {
    let run =
        RankSet::run(Rank::from_index(rng.random_range(0..9)).unwrap(), rng.random_range(4..9));
    let pool = rules.variant().deck().only(run | rules.wilds() | RankSet::JOKERS);
    let mut cards = Vec::from_iter(pool.iter());
    cards.shuffle(rng);
    cards.into_iter().take(size).collect()
}

/// Asks the classifier about every subset, where the split asks the generator.
fn brute_force(rules: &PlayRules, hand: Pile) -> usize {
    let mut subsets = vec![Pile::EMPTY];
    for rank in hand.ranks() {
        let grow = |subset| (0..=hand.count(rank)).map(move |n| subset + Pile::of(rank, n));
        subsets = subsets.into_iter().flat_map(grow).collect();
    }
    subsets.sort_by_key(|subset| subset.len());
    let plays: Vec<_> = subsets.iter().filter(|cards| rules.classify(**cards).is_ok()).collect();
    let mut fewest = HashMap::from([(Pile::EMPTY, 0)]);
    for &subset in &subsets[1..] {
        let held = plays.iter().filter(|play| subset.contains(***play));
        let least = held.map(|play| fewest[&(subset - **play)]).min().unwrap();
        fewest.insert(subset, least + 1);
    }
    fewest[&hand]
}

fn for_each_hand(sizes: &[usize], mut look: impl FnMut(&PlayRules, Pile)) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for variant in [Variant::Wild, Variant::DoubleWild, Variant::TwoPlayer, Variant::FourPlayer] {
        for (seed, setup) in (0..).zip(setups(variant, 14, &mut rng)) {
            let rules = setup.plays(Deal::from_seed(setup, seed).wilds());
            for &size in sizes {
                look(&rules, crowded_hand(&rules, size.min(variant.largest_hand()), &mut rng));
            }
        }
    }
}

#[test]
fn the_fewest_split_matches_a_brute_force() {
    for_each_hand(&[4, 5, 6, 8, 10, 12, 14], |rules, hand| {
        let found = split(rules, hand, Goal::Fewest).unwrap().plays().len();
        assert_eq!(found, brute_force(rules, hand), "{hand} under {rules:?}");
    });
}

#[test]
fn a_split_is_legal_plays_that_use_up_the_hand() {
    for_each_hand(&[0, 1, 3, 7, 13, 20, 33], |rules, hand| {
        for &goal in Goal::ALL {
            let mut left = hand;
            for &play in split(rules, hand, goal).unwrap().plays() {
                assert!(
                    left.contains(play.cards()) && rules.readings(play.cards()).contains(&play)
                );
                left -= play.cards();
            }
            assert_eq!(left, Pile::EMPTY, "{hand} under {rules:?}");
        }
    });
}

#[test]
fn a_wild_card_goes_where_it_does_the_most() {
    let sevens = rules(Variant::Wild, "7");
    assert_eq!(plays(sevens, "7 999 KK", Goal::Value), ["7999", "KK"]);
    assert_eq!(plays(sevens, "7 9TQK 222", Goal::Value), ["79TQK", "222"]);
}

#[test]
fn two_decks_keep_their_bombs_whole_and_the_longest_first() {
    let arranged = plays(rules(Variant::FourPlayer, ""), "333333 44 555 AAAA BBRR", Goal::Value);
    assert_eq!(arranged[..3], ["BBRR", "333333", "AAAA"]);
}

#[test]
fn a_hand_that_the_variant_cannot_deal_is_refused() {
    let refusal = |variant, hand: Pile| split(&rules(variant, ""), hand, Goal::Value).unwrap_err();
    let two_decks = Variant::FourPlayer.deck();
    assert_eq!(
        refusal(Variant::FourPlayer, two_decks),
        SplitError::TooManyCards { found: 108, most: 33 }
    );
    assert_eq!(
        refusal(Variant::TwoPlayer, "456".parse().unwrap()),
        SplitError::NotInDeck(Rank::FOUR)
    );
    assert_eq!(refusal(Variant::Classic, Pile::of(Rank::ACE, 5)), SplitError::NotInDeck(Rank::ACE));
}
