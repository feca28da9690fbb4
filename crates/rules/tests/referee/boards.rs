//! Boards with no game behind them: followed move by move, or made from a snapshot.

use dizhu_rules::{
    Action, ActionError, Bid, Board, BySeat, Game, Hand, Phase, PositionError, Rules, Seat,
    Snapshot,
};
use proptest::prelude::*;

use crate::support::{
    action, any_game, any_hand, any_rules, by_seat, hand, held_hand, play, seat, seeded,
};

/// Seat 0 is landlord, and has taken this kitty.
fn board_after(rules: Rules, kitty: &str, script: &str) -> Board {
    let mut board = Board::after_auction(rules, Seat::FIRST, Bid::ONE);
    board.show_kitty(hand(kitty)).unwrap();
    script.split_whitespace().for_each(|word| board.apply(action(word)).unwrap());
    board
}

fn snapshot_of(game: &Game, with_seen: bool) -> Snapshot {
    let board = game.board();
    let cards_left = BySeat::from_fn(|seat| board.cards_left(seat));
    let mut snapshot = Snapshot::new(board.landlord().unwrap(), board.turn().unwrap(), cards_left);
    snapshot.to_beat = board.trick_owner().zip(board.to_beat());
    snapshot.kitty = Some(board.kitty());
    snapshot.seen = if with_seen { board.played() } else { Hand::EMPTY };
    snapshot
}

#[test]
fn a_play_that_no_deal_allows_is_refused() {
    for (script, word, error) in [
        ("3333 - -", "3", ActionError::CannotBeHeld { cards: hand("3") }),
        ("3", "R", ActionError::CannotBeHeld { cards: hand("R") }),
        ("333444555666777 - -", "888999", ActionError::TooFewCards { held: 5 }),
    ] {
        let before = board_after(Rules::standard(), "2BR", script);
        let mut board = before.clone();
        assert_eq!((board.apply(action(word)), board), (Err(error), before));
    }
}

#[test]
fn a_hand_that_no_deal_allows_is_refused() {
    let board = board_after(Rules::standard(), "2BR", "3333");
    let refusal = |index, cards| board.view(seat(index), hand(cards)).unwrap_err();
    assert_eq!(refusal(1, "456"), PositionError::HandSize { found: 3, expected: 17 });
    assert_eq!(refusal(1, "34444555566667777"), PositionError::MoreThanTheDeck(hand("3")));
    assert_eq!(refusal(1, "4444555566667777R"), PositionError::LandlordMustHold(hand("2BR")));
    assert_eq!(refusal(0, "4444555566667777"), PositionError::LandlordMustHold(hand("2BR")));
}

#[test]
fn cards_are_shown_only_when_the_game_shows_them() {
    let mut board = Board::new(Rules::casual(), Seat::FIRST);
    assert_eq!(board.show_kitty(hand("2BR")), Err(PositionError::NoLandlord));
    let mut board = board_after(Rules::casual(), "2BR", "d- d- o-");
    assert_eq!(
        board.show_kitty(hand("2")),
        Err(PositionError::KittySize { found: 1, expected: 3 })
    );
    assert_eq!(board.show_hand(hand("333344445555666672BR")), Err(PositionError::HandNotOpened));
}

#[test]
fn the_open_hand_must_have_the_kitty_whichever_is_shown_first() {
    let without_kitty = hand("33334444555566667777");
    assert!(board_after(Rules::casual(), "2BR", "d- d- o+").show_hand(without_kitty).is_err());
    let mut board = board_after(Rules::casual(), "345", "d- d- o+");
    board.show_hand(without_kitty).unwrap();
    board.show_kitty(hand("2BR")).unwrap();
    assert!(board.view(seat(1), hand("88889999TTTTJJJJQ")).is_err());
}

#[test]
fn an_impossible_snapshot_gets_the_reason() {
    for (cards_left, to_beat, seen, error) in [
        ([19, 18, 17], None, "", PositionError::CardsLeft { found: 18, most: 17 }),
        ([0, 17, 17], None, "", PositionError::CardsLeft { found: 0, most: 20 }),
        ([20, 16, 17], None, "", PositionError::LandlordHasNotLed),
        ([19, 16, 17], Some((1, "3")), "", PositionError::PlayToBeat(play("3"))),
        ([19, 17, 17], Some((0, "33")), "", PositionError::PlayToBeat(play("33"))),
        ([19, 17, 17], Some((0, "3")), "4", PositionError::TooManySeen { found: 2, most: 1 }),
    ] {
        let mut snapshot = Snapshot::new(Seat::FIRST, seat(1), by_seat(cards_left));
        snapshot.to_beat = to_beat.map(|(owner, cards)| (seat(owner), play(cards)));
        snapshot.seen = hand(seen);
        assert_eq!(Board::from_snapshot(Rules::standard(), &snapshot), Err(error));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_board_follows_any_game_to_the_same_score(states in any_game()) {
        let mut board = Board::new(*states[0].board().rules(), states[0].deal().first_bidder());
        for game in &states {
            let real = game.board();
            real.history().last().map_or(Ok(()), |event| board.apply(event.action)).unwrap();
            real.landlord().map_or(Ok(()), |_| board.show_kitty(real.kitty())).unwrap();
            real.open_hand().map_or(Ok(()), |open| board.show_hand(open)).unwrap();
            assert_eq!((board.turn(), board.settlement()), (real.turn(), real.settlement()));
            for seen in Seat::all().map(|seat| game.view(seat)) {
                let view = board.view(seen.seat(), seen.hand()).unwrap();
                assert_eq!((view.actions(), view.unseen()), (seen.actions(), seen.unseen()));
            }
        }
    }

    #[test]
    fn a_snapshot_of_any_moment_can_be_played_on(states in any_game(), with_seen: bool) {
        let playing = |(_, game): &(usize, &Game)| game.board().phase() == Phase::Play;
        for (at, game) in states.iter().enumerate().filter(playing).step_by(5) {
            let snapshot = snapshot_of(game, with_seen);
            let mut board = Board::from_snapshot(*game.board().rules(), &snapshot).unwrap();
            for pair in states[at..].windows(2) {
                let seen = pair[0].view(board.turn().unwrap());
                assert_eq!(board.view(seen.seat(), seen.hand()).unwrap().actions(), seen.actions());
                board.apply(pair[1].board().history().last().unwrap().action).unwrap();
            }
            assert_eq!(board.phase(), Phase::Over);
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_made_up_snapshot_is_refused_or_gives_legal_moves(
        rules in any_rules(),
        seats in [0..3_usize, 0..3, 0..3],
        mut cards_left in [0..22_usize, 0..19, 0..19],
        cards in (held_hand(), any_hand(), held_hand()),
        pick in 0..40_usize,
    ) {
        let ([landlord, turn, owner], (held, seen, other)) = (seats.map(seat), cards);
        cards_left[turn.index()] = held.len();
        let mut snapshot = Snapshot::new(landlord, turn, by_seat(cards_left));
        snapshot.to_beat = Rules::casual().moves(other, None).get(pick).map(|play| (owner, play));
        snapshot.seen = seen & other;
        let Ok(board) = Board::from_snapshot(rules, &snapshot) else { return Ok(()) };
        let actions: Vec<Action> = board.view(turn, held).map_or(Vec::new(), |view| view.actions());
        for action in actions {
            assert_eq!(board.clone().apply(action), Ok(()));
        }
    }
}
