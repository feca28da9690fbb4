//! Whole games.

use std::collections::HashSet;

use dizhu_ai::Level;
use dizhu_ai::variant::Bot;
use dizhu_rules::variant::{Action, Deal, Game, Variant, View};
use dizhu_rules::{Phase, Reading};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{common, setups};

const RULE_BOTS: [Level; 3] = [Level::Random, Level::Easy, Level::Normal];

/// Plays a game under each of many rules, with the levels taking the seats in turn.
fn for_each_decision(mut look: impl FnMut(&View, Level, Action)) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for &variant in Variant::ALL {
        for (seed, setup) in (0..).zip(setups(variant, 28, &mut rng)) {
            let mut game = Game::new(Deal::from_seed(setup, seed));
            while let Some(seat) = game.turn() {
                let level = RULE_BOTS[(seat.index() + seed as usize) % RULE_BOTS.len()];
                let action = Bot::new(level, game.history().len() as u64).decide(&game.view(seat));
                look(&game.view(seat), level, action);
                if let Err(error) = game.apply(action) {
                    panic!("{level} chose {action:?}: {error}\n{}", game.record());
                }
            }
        }
    }
}

#[test]
fn every_action_is_legal_and_only_random_misses_a_win() {
    for_each_decision(|view, level, action| {
        let to_go = view.board().cards_to_go(view.seat());
        let wins = |action: &Action| action.play().is_some_and(|play| play.cards().len() >= to_go);
        if level != Level::Random && view.actions().iter().any(wins) {
            assert!(wins(&action), "{level} chose {action:?} from {}", view.hand());
        }
    });
}

#[test]
fn hints_are_legal_and_give_each_body_once() {
    let body = |action: &Action| {
        action.play().map(|play| (Reading::from(play), play.cards().len(), play.grade()))
    };
    // A bomb of the same rank and size is there too, but perhaps of a higher grade.
    let shape = |action: &Action| body(action).map(|(reading, size, _)| (reading, size));
    for_each_decision(|view, level, action| {
        let hints = Bot::new(level, 0).hints(view);
        if view.board().phase() != Phase::Play {
            return assert_eq!(hints, []);
        }
        let actions = view.actions();
        assert!(hints.iter().all(|hint| actions.contains(hint)));
        assert_eq!(hints.iter().map(body).collect::<HashSet<_>>().len(), hints.len());
        assert!(level != Level::Normal || hints[0] == action);
        if view.hand().only(view.board().plays().wilds()).is_empty() {
            let shapes = |actions: &[Action]| actions.iter().map(shape).collect::<HashSet<_>>();
            assert_eq!(shapes(&hints), shapes(&actions), "{}", view.hand());
        }
    });
}

#[test]
fn a_classic_game_goes_the_same_through_either_door() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for (seed, rules) in (0..).zip(common::rule_sets(24, &mut rng)) {
        for level in RULE_BOTS {
            let mut classic = dizhu_rules::Game::new(rules, dizhu_rules::Deal::from_seed(seed));
            let mut general = Game::from(&classic);
            let mut bots = (dizhu_ai::Bot::new(level, seed), Bot::new(level, seed));
            while let Some(seat) = classic.turn() {
                let action = bots.0.decide(&classic.view(seat));
                assert_eq!(bots.1.decide(&general.view(seat.into())), action.into());
                classic.apply(action).unwrap();
                general.apply(action.into()).unwrap();
            }
        }
    }
}
