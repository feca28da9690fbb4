//! The classifier and the generators, against the manual's examples and the naive version.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dizhu_rules::variant::{Dealing, Moves, Pile, Play, PlayRules, Setup, Variant};
use dizhu_rules::{Kind, NoPlay, Reading};
use rand::Rng as _;
use rand::seq::IndexedRandom;

use crate::naive::{self, Naive, Plain};
use crate::support::{Rng, any_hand, any_wilds, for_seeds, pile, play, play_rules, with_any_rules};

fn readings(rules: &PlayRules, cards: &str) -> String {
    let spell = |play: Play| match play.grade() {
        Some(grade) => format!("{}:{}", Reading::from(play), grade.name()),
        None => Reading::from(play).to_string(),
    };
    rules.readings(pile(cards)).into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn cards_have_the_readings_that_the_manual_gives_them() {
    for (game, wilds, cards, expected) in [
        ("wild", "7", "7", "solo:1:7"),
        ("wild", "7", "777", "trio:1:7"),
        ("wild", "7", "79", "pair:1:9"),
        ("wild", "7", "7B", ""),
        ("wild", "7", "9997", "bomb:1:9:soft"),
        ("wild", "7", "7779", "bomb:1:9:soft"),
        ("wild", "7", "9999", "bomb:1:9:hard"),
        ("wild", "7", "7777", "bomb:1:7:wild"),
        ("wild", "7", "99997", ""),
        ("wild", "7", "99977", "trio_pair:1:9"),
        ("wild", "7", "99447", "trio_pair:1:9 trio_pair:1:4"),
        ("wild", "7", "56787", "straight:5:5 straight:5:4"),
        ("wild", "2", "JQKA2", "straight:5:T"),
        ("wild", "7", "JQKA2", ""),
        ("double_wild", "79", "79", "pair:1:9 pair:1:7"),
        ("double_wild", "79", "779", "trio:1:9 trio:1:7"),
        ("double_wild", "97", "7799", "bomb:1:9:mixed"),
        ("double_wild", "79", "55557", "bomb:1:5:soft"),
        ("double_wild", "79", "555577779999", "bomb:1:5:soft"),
        ("two_player", "", "34567", ""),
        ("two_player", "", "5555BR", "four_solos:1:5"),
        ("four_player", "", "BB", "pair:1:B"),
        ("four_player", "", "333RR", "trio_pair:1:3"),
        ("four_player", "", "333444BBRR", "plane_pairs:2:3"),
        ("four_player", "", "BBRR", "rocket:1:B"),
        ("four_player", "", "33333", "bomb:1:3"),
        ("four_player", "", "BR", ""),
        ("four_player", "", "BBR", ""),
        ("four_player", "", "3334", ""),
        ("four_player", "", "33334455", ""),
        ("four_player", "", "3334445555", ""),
    ] {
        assert_eq!(readings(&play_rules(game, wilds), cards), expected, "{cards} in {game}");
    }
}

#[test]
fn beside_a_natural_kicker_a_body_of_wilds_is_any_rank() {
    let readings = play_rules("wild", "7").readings(pile("777B"));
    assert_eq!(readings.len(), 13);
    assert_eq!(Reading::from(readings[0]).to_string(), "trio_solo:1:2");
}

#[test]
fn bombs_compare_by_size_then_grade_then_rank() {
    for (game, wilds, ascending) in [
        ("wild", "7", "3337 2277 3333 2222 7777 BR"),
        ("double_wild", "79", "2227 3333 2222 7799 7777 9999 33337 22779 77779 333377 BR"),
        ("four_player", "", "3333 2222 33333 22222 333333 2222222 33333333 22222222 BBRR"),
    ] {
        let rules = play_rules(game, wilds);
        let bombs: Vec<Play> = ascending.split(' ').map(|cards| play(&rules, cards)).collect();
        for (place, bomb) in bombs.iter().enumerate() {
            assert!(bomb.beats(play(&rules, "222")) && !play(&rules, "222").beats(*bomb));
            for (other_place, other) in bombs.iter().enumerate() {
                assert_eq!(bomb.beats(*other), place > other_place, "{bomb} over {other}");
            }
        }
    }
    let rules = play_rules("double_wild", "79");
    let (sevens, nines) = (play(&rules, "7779"), play(&rules, "7999"));
    assert!(!sevens.beats(nines) && !nines.beats(sevens));
}

#[test]
fn the_four_player_game_has_9079_plays() {
    let (rules, deck) = (play_rules("four_player", ""), Variant::FourPlayer.deck());
    let plays = rules.moves(deck, None).to_vec();
    assert_eq!(plays.len(), 9079);
    assert_eq!(plain(&plays), Naive::new(&rules).plays(naive::counts(deck)));
    for play in plays {
        assert_eq!(rules.readings(play.cards()), [play]);
    }
}

#[test]
fn a_play_of_another_game_is_refused() {
    let (classic, four) = (play_rules("classic", ""), play_rules("four_player", ""));
    let (sevens, nines) = (play_rules("wild", "7"), play_rules("wild", "9"));
    assert_eq!(nines.check(play(&sevens, "78")), Err(NoPlay::OfAnotherGame));
    assert_eq!(four.check(play(&classic, "BR")), Err(NoPlay::OfAnotherGame));
    assert_eq!(four.check(play(&classic, "3334")), Err(NoPlay::Banned(Kind::TrioSolo)));
    assert!(matches!(classic.check(play(&four, "BB")), Err(NoPlay::NotInDeck(_))));
    assert_eq!(classic.check(play(&four, "333444555666777888999")), Err(NoPlay::TooManyCards));
    let two = play_rules("two_player", "");
    assert!(matches!(two.check(play(&classic, "3")), Err(NoPlay::NotInDeck(_))));
}

/// The plays as a set, of which none may come twice.
fn plain(plays: &[Play]) -> BTreeSet<Plain> {
    let set: BTreeSet<Plain> = plays.iter().copied().map(Plain::from).collect();
    assert_eq!(set.len(), plays.len(), "a play comes twice");
    set
}

/// Runs a case on hands of up to `most` cards, in each variant under its own rules and random ones.
fn for_hands(most: usize, mut case: impl FnMut(&PlayRules, &Naive, Pile, &mut Rng)) {
    for_seeds(8, |rng| {
        for &variant in Variant::ALL {
            let own = Setup::new(variant, Dealing::Fair);
            let setup = if rng.random_ratio(1, 4) { own } else { with_any_rules(own, rng) };
            let rules = setup.plays(any_wilds(variant, rng));
            let naive = Naive::new(&rules);
            for _ in 0..4 {
                case(&rules, &naive, any_hand(&rules, most, rng), rng);
            }
        }
    });
}

#[test]
fn the_classifier_agrees_with_the_naive_version() {
    for_hands(18, |rules, naive, hand, _| {
        let naive = naive.for_hand(naive::counts(hand));
        for cards in naive::subsets(naive::counts(hand)) {
            let readings = rules.readings(naive::pile(cards));
            assert_eq!(plain(&readings), naive.readings(cards), "{rules:?}");
            assert_eq!(rules.classify(naive::pile(cards)).ok().as_ref(), readings.first());
            let order = |play: &Play| (play.length(), play.rank());
            assert!(readings.iter().rev().map(order).is_sorted(), "{readings:?}");
        }
    });
}

#[test]
fn the_generator_agrees_with_the_naive_version() {
    for_hands(20, |rules, naive, hand, rng| {
        let leads = naive.plays(naive::counts(hand));
        let theirs = rules.moves(any_hand(rules, 16, rng), None).to_vec();
        let overs: Vec<Play> = theirs.choose_multiple(rng, 12).copied().collect();
        for over in overs.into_iter().map(Some).chain([None]) {
            let moves = rules.moves(hand, over);
            let plays = moves.to_vec();
            let mut expected = leads.clone();
            expected.retain(|play| over.is_none_or(|over| play.beats(&over.into())));
            assert_eq!(plain(&plays), expected, "{hand} over {over:?} in {rules:?}");
            assert_eq!((moves.len(), moves.is_empty()), (plays.len(), plays.is_empty()));
            let index = rng.random_range(0..=plays.len());
            assert_eq!(moves.choose(|_| index).as_ref(), plays.get(index));
        }
    });
}

fn thrifty(moves: Moves, kickers: impl FnMut(Kind, usize, Pile) -> Pile) -> Vec<Play> {
    let mut plays = Vec::new();
    let _ = moves.try_for_each_thrifty(kickers, |play| -> ControlFlow<()> {
        plays.push(play);
        ControlFlow::Continue(())
    });
    plays
}

/// Whether no wild card takes the place of a natural one of the hand, or of a lower wild one.
fn is_thrifty(rules: &PlayRules, hand: Pile, play: &Plain) -> bool {
    let cards = naive::pile(play.cards);
    let (spent, kept) = (cards.only(rules.wilds()), (hand - cards).without(rules.wilds()));
    let copies = if play.kind == Kind::Bomb { cards.len() } else { play.kind.copies() };
    let has_gap = |rank: dizhu_rules::Rank| {
        (play.rank..play.rank + play.length).contains(&rank.index()) && cards.count(rank) < copies
    };
    let spends_lowest = spent == hand.only(rules.wilds()).lowest(spent.len());
    spent == cards || (spends_lowest && !kept.ranks().into_iter().any(has_gap))
}

#[test]
fn the_thrifty_generator_gives_just_the_plays_that_waste_no_wild_card() {
    for_hands(18, |rules, naive, hand, rng| {
        let mut leads = naive.plays(naive::counts(hand));
        leads.retain(|play| is_thrifty(rules, hand, play));
        let theirs = rules.moves(any_hand(rules, 16, rng), None).to_vec();
        for over in theirs.choose_multiple(rng, 6).copied().map(Some).chain([None]) {
            let mut expected = leads.clone();
            expected.retain(|play| over.is_none_or(|over| play.beats(&over.into())));
            let moves = rules.moves(hand, over);
            let with_any_kickers = plain(&thrifty(moves, |_, _, pool| pool));
            assert_eq!(with_any_kickers, expected, "{hand} over {over:?} in {rules:?}");
            expected.retain(|play| play.kind.kicker_size() == 0);
            assert_eq!(plain(&thrifty(moves, |_, _, _| Pile::EMPTY)), expected);
        }
    });
}

#[test]
fn a_thrifty_body_takes_only_the_kickers_that_are_chosen() {
    let rules = play_rules("wild", "7");
    let moves = rules.moves(pile("3479KKK"), Some(play(&rules, "5556")));
    let plays = thrifty(moves, |_, count, pool| pool.lowest(count));
    assert_eq!(plays, [play(&rules, "3KKK"), play(&rules, "7KKK")]);
}

#[test]
fn a_play_is_laid_out_as_its_own_cards_standing_for_its_reading() {
    for_hands(16, |rules, _, hand, _| {
        rules.moves(hand, None).for_each(|play| {
            let layout = play.laid_out();
            assert_eq!(layout.iter().map(|(card, _)| *card).collect::<Pile>(), play.cards());
            assert_eq!(play.body() + play.kickers(), play.cards());
            for (card, place) in &layout {
                assert!(card == place || (rules.wilds().contains(*card) && !place.is_joker()));
            }
            let body = &layout[..play.body().len()];
            assert_eq!((body[0].1, body[body.len() - 1].1), (play.top_rank(), play.rank()));
            let mut kickers = layout[body.len()..].chunks(play.kind().kicker_size().max(1));
            assert!(kickers.all(|kicker| kicker[0].1 == kicker[kicker.len() - 1].1), "{play:?}");
        });
    });
}
