//! The classifier and the generator, against each other, the naive version and known counts.

use std::cmp::Reverse;
use std::collections::HashSet;

use dizhu_rules::{Banned, Hand, Kind, Moves, NoPlay, Play, PlayError, Rank, Rules};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::naive::{self, Reading};
use crate::support::{any_rules, hand, held_hand, play, seeded};

fn sorted(plays: Vec<Play>) -> Vec<(Hand, Reading)> {
    let mut plays = Vec::from_iter(plays.iter().map(|play| (play.cards(), naive::reading(*play))));
    plays.sort();
    plays
}

fn assert_numbering_follows_the_visit(moves: Moves, step: usize) {
    let plays = moves.to_vec();
    assert_eq!((moves.len(), moves.is_empty()), (plays.len(), plays.is_empty()));
    for index in (0..plays.len()).step_by(step).chain([plays.len(), usize::MAX]) {
        assert_eq!(moves.get(index), plays.get(index).copied(), "{index} of {moves:?}");
    }
    assert_eq!(moves.choose(|count| count.saturating_sub(1)), plays.last().copied());
}

#[test]
fn each_preset_has_its_number_of_readings_and_card_sets() {
    for (name, readings, card_sets) in [
        ("standard", 27_471, 27_471),
        ("rlcard", 27_471, 27_471),
        ("casual", 95_352, 93_772),
        ("douzero", 30_383, 29_984),
        ("openspiel", 26_053, 25_661),
        ("pagat", 12_654, 12_654),
        ("botzone", 21_421, 21_421),
        ("botzone2", 34_323, 34_323),
    ] {
        let rules = Rules::preset(name).unwrap();
        let plays = rules.moves(Hand::DECK, None).to_vec();
        let distinct: HashSet<Hand> = plays.iter().map(|play| play.cards()).collect();
        assert_eq!((plays.len(), distinct.len()), (readings, card_sets), "{name}");
        let classified = distinct.iter().flat_map(|cards| rules.readings(*cards)).collect();
        assert!(sorted(classified) == sorted(plays), "{name}");
        assert_numbering_follows_the_visit(rules.moves(Hand::DECK, None), 997);
    }
}

#[test]
fn each_kind_has_its_number_of_standard_plays() {
    let plays = Rules::standard().moves(Hand::DECK, None).to_vec();
    let count = |kind: &Kind| plays.iter().filter(|play| play.kind() == *kind).count();
    assert_eq!(
        Vec::from_iter(Kind::ALL.iter().map(count)),
        [15, 13, 13, 182, 156, 36, 52, 45, 21_822, 2_939, 1_326, 858, 0, 0, 0, 13, 1]
    );
}

#[test]
fn cards_that_are_no_play_get_the_reason() {
    for (preset, cards, reason) in [
        ("standard", "", NoPlay::Empty),
        ("standard", "333444555666777888999", NoPlay::TooManyCards),
        ("openspiel", "333345", NoPlay::Banned(Kind::FourSolos)),
        ("pagat", "333344", NoPlay::RepeatedKickers),
        ("standard", "3333BR", NoPlay::BothJokers),
        ("standard", "3334445556667778", NoPlay::AdjacentTrio),
        ("standard", "3334447777", NoPlay::TwinPairs),
        ("standard", "33334445", NoPlay::BodyKicker),
        ("standard", "JQKA2", NoPlay::ChainPastAce),
        ("standard", "AAA222", NoPlay::ChainPastAce),
        ("standard", "34568", NoPlay::ChainGap),
        ("standard", "334466", NoPlay::ChainGap),
        ("standard", "3456", NoPlay::ChainTooShort(Kind::Straight)),
        ("standard", "3344", NoPlay::ChainTooShort(Kind::PairChain)),
        ("standard", "33345", NoPlay::WrongKickers),
        ("standard", "333BR", NoPlay::WrongKickers),
        ("standard", "33334", NoPlay::WrongKickers),
        ("standard", "34", NoPlay::NoShape),
        ("standard", "334", NoPlay::NoShape),
    ] {
        assert_eq!(Rules::preset(preset).unwrap().classify(hand(cards)), Err(reason), "{cards}");
    }
}

#[test]
fn twos_do_not_extend_a_body_that_ends_in_aces() {
    let plane = play("QQQKKKAAA222");
    assert_eq!((plane.kind(), plane.kickers()), (Kind::PlaneSolos, hand("222")));
    assert_eq!((plane.rank(), plane.top_rank()), (Rank::QUEEN, Rank::ACE));
}

#[test]
fn a_bomb_does_not_answer_the_rocket() {
    assert!(Rules::standard().moves(hand("33332222"), Some(play("BR"))).is_empty());
    assert!(play("BR").beats(play("2222")) && play("3333").beats(play("222234")));
}

#[test]
fn the_table_decides_between_readings() {
    let (rules, cards) = (Rules::douzero(), hand("444555666777"));
    let read = |over| rules.classify_over(cards, over).map(naive::reading);
    assert_eq!(read(None), Ok((Kind::Plane, 4, 1)));
    assert_eq!(read(Some(play("33344455589T"))), Ok((Kind::PlaneSolos, 3, 2)));
    assert!(matches!(read(Some(play("3"))), Err(PlayError::DoesNotBeat { .. })));
}

#[test]
fn the_solo_cannot_be_banned() {
    assert_eq!(Banned::NONE.with(Kind::Solo), None);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_classifier_agrees_with_the_naive_version(rules in any_rules(), held in held_hand()) {
        for cards in naive::subsets(naive::counts(held)) {
            let mut expected = naive::readings(&rules, cards);
            expected.sort_by_key(|&(kind, length, rank)| (Reverse((length, rank)), kind));
            let readings = rules.readings(naive::hand(cards));
            assert_eq!(Vec::from_iter(readings.iter().copied().map(naive::reading)), expected);
            assert_eq!(rules.classify(naive::hand(cards)).ok(), readings.first().copied());
        }
    }

    #[test]
    fn the_generator_agrees_with_the_naive_version(
        rules in any_rules(),
        held in held_hand(),
        other in held_hand(),
        picks in any::<[Index; 12]>(),
    ) {
        let leads = naive::plays(&rules, held);
        assert_eq!(sorted(rules.moves(held, None).to_vec()), leads);
        assert_numbering_follows_the_visit(rules.moves(held, None), 1);

        // Plays made under other rules are in the mix, because a caller can pass them.
        let casual = Rules::casual();
        let tables = [rules.moves(held, None), casual.moves(other, None)];
        let tables = tables.map(|moves| moves.to_vec()).concat();
        for over in picks.map(|pick| *pick.get(&tables)) {
            let mut answers = leads.clone();
            answers.retain(|(_, reading)| naive::beats(*reading, naive::reading(over)));
            assert_eq!(sorted(rules.moves(held, Some(over)).to_vec()), answers, "{over:?}");
            assert_numbering_follows_the_visit(rules.moves(held, Some(over)), 1);
        }
    }

    #[test]
    fn a_play_from_other_rules_is_allowed_only_if_these_have_it(
        made_under in any_rules(),
        rules in any_rules(),
        held in held_hand(),
    ) {
        made_under.moves(held, None).for_each(|play| {
            let readings = naive::readings(&rules, naive::counts(play.cards()));
            assert_eq!(rules.check(play).is_ok(), readings.contains(&naive::reading(play)));
        });
    }
}
