//! What holds of every game, under any rules.

use dizhu_rules::{Action, ActionError, Card, CardSet, Game, PlayError, Rules, Seat};
use proptest::prelude::*;

use crate::support::{action, any_game, game_after, hand, play, seat, seeded};

#[test]
fn two_passes_give_a_free_lead() {
    let mut game = game_after(Rules::standard(), "b3 3 8 -");
    assert_eq!(
        (game.board().to_beat(), game.board().trick_owner()),
        (Some(play("8")), Some(seat(1)))
    );
    game.apply(Action::Pass).unwrap();
    assert_eq!((game.board().to_beat(), game.turn()), (None, Some(seat(1))));
    assert_eq!(game.apply(Action::Pass), Err(ActionError::MustLead));
}

#[test]
fn a_refused_play_gets_the_reason() {
    let mut game = game_after(Rules::standard(), "b3 K");
    assert_eq!(game.apply(action("AA")), Err(ActionError::NotHeld { missing: hand("AA") }));
    let error = PlayError::DoesNotBeat { play: play("K"), over: play("K") };
    assert_eq!(game.apply(action("K")), Err(error.into()));
}

#[test]
fn physical_cards_must_be_held_and_be_the_play() {
    let mut game = game_after(Rules::standard(), "b3");
    let before = game.clone();
    let [mine, theirs] = [0, 2].map(|index| game.view(seat(index)).cards().select(hand("4")));
    let stranger: Card = theirs.iter().next().unwrap();
    assert_eq!(game.play_cards(play("4"), theirs), Err(ActionError::CardNotHeld(stranger)));
    assert_eq!(game.play_cards(play("5"), mine), Err(ActionError::CardsAreNotThePlay(play("5"))));
    assert_eq!(game, before);
    game.play_cards(play("4"), mine).unwrap();
    assert_eq!(game.board().history().last().unwrap().cards, mine);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_card_is_in_exactly_one_place(states in any_game()) {
        for game in &states {
            let board = game.board();
            let mut places: Vec<CardSet> = board.history().iter().map(|event| event.cards).collect();
            assert_eq!(places.iter().flat_map(|cards| cards.iter()).collect::<CardSet>().hand(), board.played());
            for view in Seat::all().map(|seat| game.view(seat)) {
                assert_eq!(view.cards().hand(), view.hand());
                assert_eq!(view.hand().len(), board.cards_left(view.seat()));
                places.push(view.cards());
            }
            places.extend(board.landlord().is_none().then_some(game.deal().kitty()));
            let mut cards: Vec<Card> = places.into_iter().flat_map(CardSet::iter).collect();
            cards.sort();
            assert!(cards.into_iter().eq(CardSet::DECK.iter()));
        }
    }

    #[test]
    fn the_side_that_goes_out_is_paid_by_the_other(states in any_game()) {
        let (last, earlier) = states.split_last().unwrap();
        assert!(earlier.iter().all(|game| game.board().settlement().is_none()));
        let (board, settlement) = (last.board(), last.board().settlement().unwrap());
        let side = |seat| board.role(seat).map(|role| role.side());
        assert_eq!(settlement.winner, Seat::all().find(|seat| board.cards_left(*seat) == 0).and_then(side));
        assert_eq!(settlement.scores.values().sum::<i64>(), 0);
        for (seat, score) in settlement.scores.iter().filter(|_| settlement.winner.is_some()) {
            assert_eq!(score.signum(), if side(seat) == settlement.winner { 1 } else { -1 });
        }
    }

    #[test]
    fn just_the_listed_actions_are_accepted_and_a_refusal_changes_nothing(states in any_game()) {
        let fixed = ["b0", "b1", "b2", "b3", "d+", "d-", "o+", "o-", "-"].map(action);
        let loose = Rules::casual();
        for game in states.iter().step_by(2).chain(states.last()) {
            let mover = game.turn().unwrap_or(Seat::FIRST);
            let (legal, mut tried) = (game.view(mover).actions(), fixed.to_vec());
            assert_eq!(game.view(mover.next()).actions(), []);
            for seat in [mover, mover.next()] {
                loose.moves(game.view(seat).hand(), None).for_each(|play| tried.push(Action::Play(play)));
            }
            for &action in tried.iter().chain(&legal) {
                let mut after: Game = game.clone();
                assert_eq!(after.apply(action).is_ok(), legal.contains(&action), "{action:?}");
                assert_eq!(after != *game, legal.contains(&action), "{action:?}");
            }
        }
    }
}
