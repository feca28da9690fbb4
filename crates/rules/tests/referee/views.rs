//! A view tells nothing of the cards that its seat cannot see.

use dizhu_rules::{Action, BySeat, Card, CardSet, Deal, Game, Hand, Rules, Seat};
use proptest::prelude::*;

use crate::support::{any_game, deck, game_after, seeded};

/// The same game but that every card hidden from `viewer` is dealt again, in the order of `shuffled`.
fn reshuffled(game: &Game, viewer: Seat, shuffled: &[Card]) -> Game {
    let (board, deal) = (game.board(), game.deal());
    let played: CardSet = board.history().iter().flat_map(|event| event.cards.iter()).collect();
    let known = deal.hand(viewer) | played | board.kitty_cards() | board.open_cards();
    let mut hidden = shuffled.iter().copied().filter(|card| !known.contains(*card));
    let mut deal_again =
        |cards: CardSet| (cards & known) | hidden.by_ref().take((cards - known).len()).collect();
    let hands = BySeat::from_fn(|seat| deal_again(deal.hand(seat)));
    let deal = Deal::new(hands, deal_again(deal.kitty()), deal.first_bidder()).unwrap();
    let mut twin = Game::new(*board.rules(), deal);
    for event in board.history() {
        match event.action {
            Action::Play(play) => twin.play_cards(play, event.cards).unwrap(),
            action => twin.apply(action).unwrap(),
        }
    }
    twin
}

#[test]
fn in_the_auction_the_counter_counts_the_kitty_among_the_unseen() {
    let game = game_after(Rules::standard(), "b1");
    let view = game.view(Seat::FIRST);
    assert_eq!(view.unseen(), Hand::DECK - view.hand());
    assert!(view.board().kitty().is_empty() && view.board().kitty_cards().is_empty());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_view_does_not_change_when_the_hidden_cards_do(
        states in any_game(),
        shuffled in Just(deck()).prop_shuffle(),
    ) {
        assert_ne!(reshuffled(&states[0], Seat::FIRST, &shuffled).deal(), states[0].deal());
        for (game, viewer) in states.iter().flat_map(|game| Seat::all().map(move |seat| (game, seat))) {
            let twin = reshuffled(game, viewer, &shuffled);
            let (view, other) = (game.view(viewer), twin.view(viewer));
            assert_eq!(view, other);
            assert_eq!((view.unseen(), view.actions()), (other.unseen(), other.actions()));
        }
    }

    #[test]
    fn in_the_card_play_the_counter_is_the_other_two_hands(states in any_game()) {
        for game in states.iter().filter(|game| game.board().landlord().is_some()) {
            for seat in Seat::all() {
                let others = game.view(seat.next()).hand() + game.view(seat.previous()).hand();
                assert_eq!(game.view(seat).unseen(), others);
            }
        }
    }
}
