//! What holds for every level, under any rules.

mod common;

use std::collections::HashSet;

use dizhu_ai::review::Reviewer;
use dizhu_ai::{Bot, Level};
use dizhu_rules::{Action, Board, BySeat, Card, CardSet, Deal, Game, Phase, Seat, Snapshot, View};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

type Random = Xoshiro256PlusPlus;

fn bot(level: Level, seed: u64) -> Bot {
    Bot::new(level, seed).with_budget(600)
}

/// Visits each position of games in which some moves are random, to reach odd positions too.
fn for_each_position(seed: u64, mut visit: impl FnMut(&Game, Seat, Level, &mut Random)) {
    let mut rng = Random::seed_from_u64(seed);
    for rules in common::rule_sets(24, &mut rng) {
        for &level in Level::ALL {
            let mut game = Game::new(rules, Deal::from_seed(rng.random()));
            while let Some(seat) = game.turn() {
                visit(&game, seat, level, &mut rng);
                let mover = if rng.random_bool(0.3) { Level::Random } else { level };
                game.apply(bot(mover, rng.random()).decide(&game.view(seat))).unwrap();
            }
        }
    }
}

fn advice(level: Level, view: &View) -> (Action, Vec<Action>) {
    (bot(level, 7).decide(view), bot(level, 7).hints(view))
}

fn assert_legal(level: Level, view: &View) {
    let ((action, hints), legal) = (advice(level, view), view.actions());
    assert!(legal.contains(&action), "{level} chose {action:?} in {view:?}");
    assert!(hints.iter().all(|hint| legal.contains(hint)));
    assert_eq!(hints.is_empty(), view.board().phase() != Phase::Play);
    assert_eq!(hints.contains(&Action::Pass), legal.contains(&Action::Pass));
}

#[test]
fn actions_and_hints_are_legal() {
    for_each_position(1, |game, seat, level, _| assert_legal(level, &game.view(seat)));
}

#[test]
fn actions_and_hints_are_legal_from_a_snapshot() {
    for_each_position(2, |game, seat, level, rng| {
        let board = game.board();
        let (Phase::Play, Some(landlord)) = (board.phase(), board.landlord()) else { return };
        let mut snapshot = Snapshot::new(landlord, seat, BySeat::from_fn(|s| board.cards_left(s)));
        snapshot.to_beat = board.trick_owner().zip(board.to_beat());
        snapshot.kitty = rng.random_bool(0.5).then_some(board.kitty());
        snapshot.seen = if rng.random() { board.played() } else { snapshot.seen };
        let board = Board::from_snapshot(*board.rules(), &snapshot).unwrap();
        assert_legal(level, &board.view(seat, game.view(seat).hand()).unwrap());
    });
}

#[test]
fn out_of_turn_there_is_nothing_to_do() {
    for_each_position(3, |game, seat, level, _| {
        assert_eq!(advice(level, &game.view(seat.next())), (Action::Pass, vec![]));
    });
}

/// The same game with the cards that `viewer` cannot see dealt again.
fn reshuffled(game: &Game, viewer: Seat, rng: &mut Random) -> Game {
    let (board, deal) = (game.board(), game.deal());
    let shown = board.kitty_cards() | board.open_cards() | game.view(viewer).cards();
    let public = board.history().iter().fold(shown, |cards, event| cards | event.cards);
    let mut hidden: Vec<Card> = (CardSet::DECK - public).iter().collect();
    hidden.shuffle(rng);
    let mut redeal = |cards: CardSet| {
        (cards & public) | hidden.drain(..(cards - public).len()).collect::<CardSet>()
    };
    let hands = BySeat::from_fn(|seat| redeal(deal.hand(seat)));
    let deal = Deal::new(hands, redeal(deal.kitty()), deal.first_bidder()).unwrap();
    let mut other = Game::new(*board.rules(), deal);
    for event in board.history() {
        match event.action {
            Action::Play(play) => other.play_cards(play, event.cards).unwrap(),
            action => other.apply(action).unwrap(),
        }
    }
    other
}

#[test]
fn hidden_cards_change_no_action_and_no_hint() {
    let mut changed = 0;
    for_each_position(4, |game, seat, level, rng| {
        let other = reshuffled(game, seat, rng);
        changed += usize::from(other.deal() != game.deal());
        assert_eq!(advice(level, &game.view(seat)), advice(level, &other.view(seat)));
        if level == Level::Master && rng.random_bool(0.05) {
            let insight = |view| (bot(level, 7).analyze(&view), bot(level, 7).guess_hands(&view));
            assert_eq!(insight(game.view(seat)), insight(other.view(seat)));
        }
    });
    assert!(changed > 1000, "only {changed} positions had cards to reshuffle");
}

#[test]
fn hidden_cards_change_no_judgement_of_a_review() {
    let (mut phases, mut changed) = (HashSet::new(), 0);
    for_each_position(5, |game, seat, level, rng| {
        let chance = if game.board().phase() == Phase::Play { 0.02 } else { 0.3 };
        if level != Level::Normal || !rng.random_bool(chance) {
            return;
        }
        let action = Bot::new(Level::Random, rng.random()).decide(&game.view(seat));
        let [real, other] = [game.clone(), reshuffled(game, seat, rng)].map(|mut game| {
            game.apply(action).unwrap();
            Reviewer::new().with_seat(seat).with_budget(200).review(&game)
        });
        assert_eq!((&real.decisions, real.players), (&other.decisions, other.players));
        phases.extend(real.decisions.iter().map(|decision| decision.made.action.phase()));
        changed += usize::from(real.curve != other.curve);
    });
    assert_eq!(phases.len(), 4, "only {phases:?} were judged");
    assert!(changed > 20, "the other hands differed in only {changed} reviews");
}
