//! A view tells nothing of what its seat cannot see.

use dizhu_rules::variant::{
    Action, ActionError, BySeat, CardSet, Deal, Factor, Game, Seat, Variant, Wilds,
};
use dizhu_rules::{Rank, Suit};
use rand::Rng as _;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::support::{
    Rng, any_game, any_setup, any_wilds, deal, for_seeds, game_after, pile, play, seat, setup,
    shuffled, wordless_actions,
};

/// The same deal but that every card hidden from `viewer` is dealt again, and so is a wild rank
/// that has not been shown. What is hidden is decided here, and not by asking the board.
fn dealt_again(game: &Game, viewer: Seat, rng: &mut Rng) -> Deal {
    let (board, deal) = (game.board(), game.deal());
    let variant = board.variant();
    let is_doubling = board.phase() == dizhu_rules::Phase::Doubling;
    let is_held_back = board.setup().house().kitty_after_doubling && is_doubling;
    let taker = board.landlord().filter(|_| !is_held_back);
    let sees_kitty = taker.is_some_and(|it| it == viewer || variant != Variant::FourPlayer);
    let has_opened = game.history().any(|event| event.action == Action::Open(true));

    let hidden = BySeat::from_fn(variant, |seat| match game.view(seat).cards() {
        _ if seat == viewer || (has_opened && taker == Some(seat)) => CardSet::EMPTY,
        cards if sees_kitty && taker == Some(seat) => cards - deal.kitty(),
        cards => cards,
    });
    let face_down = if taker.is_some() { deal.aside() } else { deal.aside() + deal.kitty() };
    let mut stock = shuffled(hidden.values().fold(face_down, |all, it| all + *it), rng).into_iter();
    let mut hands = BySeat::from_fn(variant, |seat| {
        let taken = if taker == Some(seat) { deal.kitty() } else { CardSet::EMPTY };
        deal.hand(seat) + taken - hidden[seat] + stock.by_ref().take(hidden[seat].len()).collect()
    });
    let kitty = match taker {
        None => stock.take(variant.kitty_size()).collect(),
        Some(_) if sees_kitty => deal.kitty(),
        Some(taker) => shuffled(hands[taker], rng).into_iter().take(variant.kitty_size()).collect(),
    };
    if let Some(taker) = taker {
        hands[taker] = hands[taker] - kitty;
    }

    let mut wilds: Vec<Rank> = deal.wilds().iter().collect();
    if board.landlord().is_none() && wilds.pop().is_some() {
        let drawn = any_wilds(Variant::DoubleWild, rng).iter().find(|rank| !wilds.contains(rank));
        wilds.extend(drawn);
    }
    let (hands, wilds) = (hands.map(Into::into), Wilds::new(&wilds).unwrap());
    Deal::new(*deal.setup(), hands, kitty.into(), wilds, deal.first_bidder()).unwrap()
}

/// The same game on another deal, and with other secret doubles while those are still secret.
/// There is none if the new cards force a bid that was not made.
fn twin(game: &Game, viewer: Seat, rng: &mut Rng) -> Option<Game> {
    let mut twin = Game::new(dealt_again(game, viewer, rng));
    let is_doubling = game.board().phase() == dizhu_rules::Phase::Doubling;
    for mut event in game.history() {
        if is_doubling && event.seat != viewer && matches!(event.action, Action::Factor(_)) {
            event.action = Action::Factor(*Factor::ALL.choose(rng).unwrap());
        }
        match twin.repeat(&event) {
            Err(ActionError::MustBid(_)) => return None,
            outcome => outcome.unwrap(),
        }
    }
    Some(twin)
}

#[test]
fn nothing_that_a_seat_gets_changes_when_the_hidden_things_do() {
    let mut changed = std::collections::BTreeSet::new();
    for_seeds(120, |rng| {
        let states = any_game(any_setup(rng), rng);
        for game in states.iter().take(12).chain(states.iter().skip(12).step_by(7)) {
            let board = game.board();
            let viewer = game.turn().filter(|_| rng.random());
            let viewer = viewer.or_else(|| board.seats().choose(rng)).unwrap();
            let Some(twin) = twin(game, viewer, rng) else { continue };
            let (view, other) = (game.view(viewer), twin.view(viewer));
            assert_eq!(view, other);
            assert_eq!(game.kitty_seen_by(viewer), twin.kitty_seen_by(viewer));
            if view.is_my_turn() {
                check_refusals(game, &twin, rng);
            }

            let (deal, again) = (game.deal(), twin.deal());
            let kitty = deal.kitty() != again.kitty() && board.landlord().is_some();
            let differences = [
                ("a wild rank", deal.wilds() != again.wilds()),
                ("the cards set aside", deal.aside() != again.aside()),
                ("the kitty of four players", kitty && board.kitty_is_taken()),
                ("the kitty before the doubling", kitty && !board.kitty_is_taken()),
                ("a secret double", !game.history().eq(twin.history())),
            ];
            changed.extend(differences.iter().filter(|(_, differs)| *differs).map(|(it, _)| *it));
        }
    });
    assert_eq!(changed.len(), 5, "only these ever changed: {changed:?}");
}

/// An attempt gets the same answer in both games, even one with cards that others hold.
fn check_refusals(game: &Game, twin: &Game, rng: &mut Rng) {
    for action in wordless_actions() {
        assert_eq!(game.clone().apply(action), twin.clone().apply(action));
    }
    for view in game.board().seats().map(|seat| game.view(seat)) {
        let leads = game.board().plays().moves(view.hand(), None).to_vec();
        for &play in leads.choose_multiple(rng, 3) {
            let (action, cards) = (Action::Play(play), view.cards().select(play.cards()));
            assert_eq!(game.clone().apply(action), twin.clone().apply(action));
            assert_eq!(game.clone().play_cards(play, cards), twin.clone().play_cards(play, cards));
        }
    }
}

#[test]
fn each_wild_rank_is_shown_in_its_time() {
    let shown = |game, wilds, script| {
        game_after(deal(setup(game), "", wilds), script).board().wilds().to_string()
    };
    assert_eq!(shown("wild", "7", "b1 b0"), "");
    assert_eq!(shown("wild", "7", "b1 b0 b0"), "7");
    assert_eq!(shown("wild", "7", "b0 b0 b0"), "");
    assert_eq!(shown("double_wild", "97", "b1 b0"), "9");
    assert_eq!(shown("double_wild", "97", "b1 b0 b0"), "97");
    assert_eq!(shown("double_wild auction=none", "97", ""), "97");
}

#[test]
fn with_four_players_only_the_landlord_sees_the_kitty() {
    let game = game_after(deal(setup("four_player"), "////2222BBRR", ""), "b0 b3");
    assert!(game.board().kitty().is_empty() && game.board().kitty_cards().is_empty());
    for viewer in game.board().seats() {
        let expected = if viewer == seat(1) { "2222BBRR" } else { "" };
        assert_eq!(game.kitty_seen_by(viewer).pile(), pile(expected));
    }
}

#[test]
fn the_suit_that_the_referee_picks_does_not_say_how_many_of_the_rank_are_left() {
    // For a rank held once or twice, and for one held more often: how often each suit is played.
    let mut picked = [[0_u32; 4]; 2];
    for_seeds(4000, |rng| {
        let mut game = Game::new(Deal::from_seed(setup("four_player auction=none"), rng.random()));
        let held = game.view(Seat::FIRST).hand().count(Rank::NINE);
        if game.apply(Action::Play(play(game.board().plays(), "9"))).is_ok() {
            let suit = game.board().history()[0].cards.iter().next().unwrap().suit();
            let suit = Suit::ALL.iter().position(|known| Some(*known) == suit).unwrap();
            picked[usize::from(held > 2)][suit] += 1;
        }
    });
    for suits in picked {
        let share = |count: u32| 100 * count / suits.iter().sum::<u32>();
        assert!(suits.iter().all(|count| (21..29).contains(&share(*count))), "{picked:?}");
    }
}
