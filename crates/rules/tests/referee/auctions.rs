//! Who becomes landlord, and at what stake.

use dizhu_rules::{ActionError, Auction, Bid, Board, BySeat, Phase, Rules, Seat};

use crate::support::{action, bid, game_after, hand, seat, standard_with};

fn rules(auction: Auction) -> Rules {
    standard_with(|rules| rules.auction = auction)
}

/// Every course of an auction, as the bids, then the landlord and the stake, or `-` if all passed.
fn courses(board: &Board, said: &str) -> Vec<String> {
    if board.phase() != Phase::Auction {
        let result =
            |landlord: Seat| format!("{landlord}x{}", board.stakes().stake_for(landlord.next()));
        return vec![format!("{said}:{}", board.landlord().map_or("-".into(), result))];
    }
    let after = |value| {
        let mut next = board.clone();
        let accepted = next.apply(bid(value)).is_ok();
        assert_eq!(accepted, board.legal_bids().contains(&Bid::new(value).unwrap()));
        if accepted { courses(&next, &format!("{said}{value}")) } else { Vec::new() }
    };
    (0..=3).flat_map(after).collect()
}

fn all_courses(rules: Rules, first_bidder: usize) -> String {
    courses(&Board::new(rules, seat(first_bidder)), "").join(" ")
}

#[test]
fn in_points_each_seat_has_one_turn_and_a_three_ends_it() {
    assert_eq!(
        all_courses(rules(Auction::Points), 0),
        "000:- 001:2x1 002:2x2 003:2x3 010:1x1 012:2x2 013:2x3 020:1x2 023:2x3 03:1x3 100:0x1 \
         102:2x2 103:2x3 120:1x2 123:2x3 13:1x3 200:0x2 203:2x3 23:1x3 3:0x3"
    );
}

#[test]
fn an_open_auction_goes_on_until_a_three_or_two_passes() {
    let courses = all_courses(rules(Auction::Open), 0);
    let courses: Vec<&str> = courses.split(' ').collect();
    for course in ["000:-", "00100:2x1", "001200:0x2", "0010203:0x3", "1203:0x3", "1200:1x2"] {
        assert!(courses.contains(&course), "{course}");
    }
    // After 0 to 2 passes, a 3 has one ending, a 2 has three and a 1 has nine.
    assert_eq!(courses.len(), 1 + 3 * (1 + 3 + 9));
}

#[test]
fn each_rob_doubles_and_only_the_caller_may_rob_back() {
    assert_eq!(
        all_courses(rules(Auction::Rob), 0),
        "000:- 001:2x1 010:1x1 0110:2x2 0111:1x4 100:0x1 1010:2x2 1011:0x4 1100:1x2 1101:0x4 \
         1110:2x4 1111:0x8"
    );
}

#[test]
fn the_first_to_call_is_landlord() {
    assert_eq!(all_courses(rules(Auction::Call), 1), "000:- 001:0x1 01:2x1 1:1x1");
}

#[test]
fn with_no_auction_seat_0_is_landlord_whoever_was_to_bid() {
    assert_eq!(all_courses(rules(Auction::None), 2), ":0x1");
}

#[test]
fn when_all_pass_the_game_is_over_with_no_score() {
    let game = game_after(Rules::standard(), "b0 b0 b0");
    let settlement = game.board().settlement().unwrap();
    assert_eq!(
        (game.turn(), settlement.winner, settlement.scores),
        (None, None, BySeat::default())
    );
    assert!(game.board().kitty().is_empty());
}

#[test]
fn botzone2_makes_seat_0_landlord_when_all_pass() {
    let game = game_after(Rules::botzone2(), "b0 b0 b0");
    assert_eq!((game.turn(), game.board().stakes().bid), (Some(Seat::FIRST), Bid::ONE));
    assert_eq!(game.view(Seat::FIRST).hand().len(), 20);
}

#[test]
fn the_landlord_takes_the_kitty_and_leads() {
    let game = game_after(Rules::standard(), "b1 b3");
    assert_eq!((game.turn(), game.board().kitty()), (Some(seat(1)), hand("2BR")));
    assert_eq!(game.view(seat(1)).hand(), hand("8889999TTTJJJQQQK2BR"));
}

#[test]
fn a_refused_bid_gets_the_reason() {
    let refusal = |rules, script, word| game_after(rules, script).apply(action(word)).unwrap_err();
    assert_eq!(
        refusal(Rules::standard(), "b2", "b2"),
        ActionError::BidTooLow { highest: Bid::TWO }
    );
    assert_eq!(refusal(Rules::casual(), "", "b2"), ActionError::BidIsYesOrNo);
    assert_eq!(refusal(Rules::standard(), "b3", "b0"), ActionError::WrongPhase(Phase::Play));
    assert_eq!(refusal(Rules::standard(), "", "3"), ActionError::WrongPhase(Phase::Auction));
}
