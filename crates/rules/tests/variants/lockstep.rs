//! The classic game through both referees, which must agree on everything.

use dizhu_rules::variant::{
    Action, ActionError, Board, Deal, Game, Pile, PositionError, Setup, Snapshot, View,
};
use dizhu_rules::{self as classic, Hand, Rules};
use rand::Rng as _;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::naive;
use crate::support::{LANGUAGES, Rng, any_hand, for_seeds, with_any_rules, wordless_actions};

fn any_rules(rng: &mut Rng) -> Rules {
    with_any_rules(Setup::default(), rng).classic().unwrap()
}

/// Calls `check` with both games at each step of a random one.
fn in_lockstep(cases: u64, mut check: impl FnMut(&classic::Game, &Game, &mut Rng)) {
    for_seeds(cases, |rng| {
        let (rules, seed) = (any_rules(rng), rng.random());
        let mut narrow =
            classic::Game::new(rules, classic::Deal::from_seed(seed).for_rules(&rules));
        let mut wide = Game::new(Deal::from_seed(rules.into(), seed));
        check(&narrow, &wide, rng);
        while let Some(seat) = narrow.turn() {
            let action = *narrow.view(seat).actions().choose(rng).unwrap();
            narrow.apply(action).unwrap();
            wide.apply(action.into()).unwrap();
            check(&narrow, &wide, rng);
        }
    });
}

/// Legal and illegal actions: all but the plays, and some plays of every hand under loose rules.
fn attempts(game: &classic::Game, rng: &mut Rng) -> Vec<classic::Action> {
    let mut actions = Vec::from_iter(wordless_actions().into_iter().filter_map(Action::classic));
    let loose: Rules = "casual,quad_chain_kickers=1".parse().unwrap();
    for hand in game.hands().values().copied().chain([game.board().played()]) {
        let plays = loose.moves(hand, None);
        let drawn = (0..4).filter_map(|_| plays.choose(|count| rng.random_range(0..=count)));
        actions.extend(drawn.map(classic::Action::Play));
    }
    actions
}

#[test]
fn the_state_the_actions_and_the_scores_are_the_same() {
    in_lockstep(300, |narrow, wide, _| {
        assert_eq!(&Game::from(narrow), wide);
        assert_eq!(wide.board().classic().as_ref(), Some(narrow.board()));
        for seat in classic::Seat::all() {
            let (view, wide_view) = (narrow.view(seat), wide.view(seat.into()));
            assert_eq!(
                Vec::from_iter(view.actions().into_iter().map(Action::from)),
                wide_view.actions()
            );
            assert_eq!(wide_view.unseen(), view.unseen().into());
            assert!(View::of_classic(&view, |widened| *widened == wide_view));
            assert_eq!(wide_view.as_classic(|narrowed| *narrowed == view), Some(true));
            let multiplier = narrow.board().stakes().multiplier_for(seat);
            assert_eq!(wide.board().stakes().multiplier_for(seat.into()), multiplier);
        }
        let settlement = narrow.board().settlement().map(|it| (it.winner, it.scores.into()));
        assert_eq!(wide.board().settlement().map(|it| (it.winner, it.scores)), settlement);
    });
}

#[test]
fn the_records_are_the_same_bytes() {
    in_lockstep(100, |narrow, wide, rng| {
        if narrow.turn().is_some() && !rng.random_ratio(1, 30) {
            return;
        }
        let (record, wide_record) = (narrow.record(), wide.record());
        assert!(record.to_json().starts_with(r#"{"version":1,"rules":{"#));
        assert_eq!(wide_record.to_json(), record.to_json());
        for language in LANGUAGES {
            assert_eq!(wide_record.to_text(language), record.to_text(language));
            let suited = record.to_text_with_suits(language);
            assert_eq!(wide_record.to_text_with_suits(language), suited);
        }
        assert_eq!(wide_record.classic(), Some(record));
    });
}

#[test]
fn an_action_is_refused_for_the_same_reason() {
    in_lockstep(60, |narrow, wide, rng| {
        for action in attempts(narrow, rng) {
            let outcome = narrow.clone().apply(action);
            assert_eq!(wide.clone().apply(action.into()), outcome.map_err(ActionError::from));
            let outcome = narrow.board().clone().apply(action);
            let wide_outcome = wide.board().clone().apply(action.into());
            assert_eq!(wide_outcome.map_err(ActionError::classic), outcome.map_err(Some));

            let Some(play) = action.play() else { continue };
            let owner = classic::Seat::all().choose(rng).unwrap();
            let cards = narrow.view(owner).cards().select(play.cards());
            let outcome = narrow.clone().play_cards(play, cards).map_err(ActionError::from);
            assert_eq!(wide.clone().play_cards(play.into(), cards.into()), outcome);
        }
    });
}

#[test]
fn cards_have_the_same_readings_or_the_same_reason_for_none() {
    for_seeds(60, |rng| {
        let rules = any_rules(rng);
        let wide = Setup::from(rules).plays(Default::default());
        let hand = any_hand(&wide, 22, rng);
        for cards in naive::subsets(naive::counts(hand)).choose_multiple(rng, 500) {
            let cards = naive::pile(*cards);
            let hand = cards.classic().unwrap();
            assert_eq!(wide.classify(cards), rules.classify(hand).map(Into::into), "{cards}");
            let readings = Vec::from_iter(rules.readings(hand).into_iter().map(Into::into));
            assert_eq!(wide.readings(cards), readings);
        }
    });
}

/// The position as a snapshot, often with one thing wrong.
fn any_snapshot(game: &classic::Game, rng: &mut Rng) -> Option<classic::Snapshot> {
    let board = game.board();
    let cards_left = classic::BySeat::from_fn(|seat| board.cards_left(seat));
    let mut snapshot = classic::Snapshot::new(board.landlord()?, board.turn()?, cards_left);
    snapshot.to_beat = board.trick_owner().zip(board.to_beat());
    snapshot.seen = if rng.random() { board.played() } else { Hand::EMPTY };
    snapshot.kitty = Some(board.kitty()).filter(|_| rng.random());
    let seat = classic::Seat::all().choose(rng)?;
    let hand = game.hands()[seat];
    match rng.random_range(0..10) {
        0 => snapshot.landlord = seat,
        1 => snapshot.turn = seat,
        2 => snapshot.cards_left[seat] = rng.random_range(0..22),
        3 => snapshot.to_beat = None,
        4 => {
            snapshot.to_beat =
                Some((seat, *Rules::casual().moves(hand, None).to_vec().choose(rng)?))
        }
        5 => snapshot.seen += hand,
        6 => snapshot.kitty = Pile::from(hand).lowest(rng.random_range(2..5)).classic(),
        _ => {}
    }
    Some(snapshot)
}

#[test]
fn a_snapshot_gives_the_same_position_or_the_same_refusal() {
    let mut refusals = std::collections::HashSet::new();
    in_lockstep(150, |narrow, wide, rng| {
        let Some(snapshot) = any_snapshot(narrow, rng) else { return };
        let (landlord, turn) = (snapshot.landlord.into(), snapshot.turn.into());
        let mut widened = Snapshot::new(landlord, turn, snapshot.cards_left.into());
        widened.to_beat = snapshot.to_beat.map(|(seat, play)| (seat.into(), play.into()));
        widened.seen = snapshot.seen.into();
        widened.kitty = snapshot.kitty.map(Into::into);
        let hand = narrow.hands()[snapshot.turn];

        let board = classic::Board::from_snapshot(*narrow.board().rules(), &snapshot);
        let outcome = board.and_then(|board| {
            let actions = board.view(snapshot.turn, hand)?.actions();
            let springs = SIDES.map(|side| board.spring_possible(side));
            Ok((Vec::from_iter(actions.into_iter().map(Action::from)), springs))
        });
        let wide_outcome =
            Board::from_snapshot(*wide.board().setup(), &widened).and_then(|board| {
                let springs = SIDES.map(|side| board.spring_possible(side));
                Ok((board.view(turn, hand.into())?.actions(), springs))
            });
        if let Err(error) = outcome {
            refusals.insert(std::mem::discriminant(&error));
        }
        assert_eq!(wide_outcome, outcome.map_err(PositionError::from), "{snapshot:?}");
    });
    assert_eq!(refusals.len(), 9, "every refusal that a snapshot can get");
}

const SIDES: [classic::Side; 2] = [classic::Side::Landlord, classic::Side::Farmers];
