//! Bidding, robbing and doubling.

use dizhu_ai::Level;
use dizhu_ai::variant::Bot;
use dizhu_rules::variant::{Action, Board, Deal, Dealing, Factor, Game, Seat, Setup, Variant};
use dizhu_rules::{Bid, Phase};

fn decide(level: Level, board: &Board, hand: &str) -> Action {
    Bot::new(level, 0).decide(&board.view(board.turn().unwrap(), hand.parse().unwrap()).unwrap())
}

#[test]
fn few_deals_are_thrown_in_and_not_every_hand_is_bid() {
    for (&variant, &dealing) in
        Variant::ALL.iter().flat_map(|v| Dealing::ALL.iter().map(move |d| (v, d)))
    {
        for level in [Level::Easy, Level::Normal] {
            let (mut thrown_in, mut first_passes) = (0, 0);
            for seed in 0..300 {
                let mut game = Game::new(Deal::from_seed(Setup::new(variant, dealing), seed));
                while let (Some(seat), Phase::Auction) = (game.turn(), game.board().phase()) {
                    game.apply(Bot::new(level, 0).decide(&game.view(seat))).unwrap();
                }
                thrown_in += usize::from(game.board().landlord().is_none());
                first_passes +=
                    usize::from(game.board().history()[0].action == Action::Bid(Bid::PASS));
            }
            assert!(thrown_in < 30, "{level} in {variant}, {dealing}: {thrown_in} in 300");
            assert!(first_passes > 30, "{level} in {variant}, {dealing}: {first_passes} in 300");
        }
    }
}

#[test]
fn a_bomb_is_no_reason_to_bid_where_everybody_has_one() {
    let bid = |dealing| {
        let board = Board::new(Setup::new(Variant::Classic, dealing), Seat::FIRST);
        decide(Level::Normal, &board, "333 5555 88 9 TTT QQ A 2")
    };
    assert_ne!(bid(Dealing::Fair), Action::Bid(Bid::PASS));
    assert_eq!(bid(Dealing::Clumped), Action::Bid(Bid::PASS));
}

#[test]
fn the_wild_rank_that_is_shown_counts_in_the_bid() {
    let bid = |level, wild: &str| {
        let mut board = Board::new(Setup::new(Variant::DoubleWild, Dealing::Fair), Seat::FIRST);
        board.show_wilds(wild.parse().unwrap()).unwrap();
        decide(level, &board, "333 44 666 88 TTT QQ K 2")
    };
    for level in [Level::Easy, Level::Normal] {
        assert_eq!([bid(level, "3"), bid(level, "9")], [Bid::ONE, Bid::PASS].map(Action::Bid));
    }
}

#[test]
fn a_forced_bid_is_made_on_a_poor_hand() {
    let setup = Setup::default().with_rules("forced_bid").unwrap();
    for level in [Level::Random, Level::Easy, Level::Normal] {
        let bid = decide(level, &Board::new(setup, Seat::FIRST), "33 4 55 6 88 99 T JJ K A BR");
        assert_eq!(bid, Action::Bid(Bid::THREE));
    }
}

#[test]
fn the_secret_double_grows_with_the_hand() {
    let setup = Setup::default().with_rules("secret_doubling").unwrap();
    let board = Board::after_auction(setup, Seat::FIRST, Bid::ONE);
    let hands = ["33 4 55 6 88 99 T JJ KK AA", "3456789 J KKK AA 222 R", "3456789 KKKK 2222 BR"];
    let factors = hands.map(|hand| decide(Level::Normal, &board, hand));
    assert_eq!(factors, [Factor::One, Factor::Two, Factor::Four].map(Action::Factor));
}

#[test]
fn each_rob_of_two_players_needs_a_stronger_hand() {
    let robs_made = |hand: &str| {
        let mut board = Board::new(Setup::new(Variant::TwoPlayer, Dealing::Fair), Seat::FIRST);
        board.apply(Action::Bid(Bid::ONE)).unwrap();
        while board.phase() == Phase::Auction {
            board.apply(decide(Level::Normal, &board, hand)).unwrap();
        }
        board.stakes().robs
    };
    let robs = ["55 6 88 99 T JJ QQ KK AA 2", "56789T QQQ KK AA 222 R", "56789TJ AAAA 2222 BR"]
        .map(robs_made);
    assert!(robs[0] == 0 && robs.is_sorted_by(|a, b| a < b), "{robs:?}");
}
