//! What a person expects of `normal`, and of hints.

use dizhu_ai::{Bot, Level};
use dizhu_rules::{Action, Bid, Board, BySeat, Deal, Game, Hand, Role, Rules, Seat, Snapshot};

use Role::{Down, Landlord, Up};

/// The hints for `role`, given how many cards the landlord, down and up hold (0 for the role's own).
fn hints(role: Role, hand: &str, left: [usize; 3], over: Option<(Role, &str)>) -> Vec<String> {
    let (rules, hand) = (Rules::standard(), hand.parse::<Hand>().unwrap());
    let seat = role.seat(Seat::FIRST);
    let mut left = BySeat::from_vec(left.to_vec()).unwrap();
    left[seat] = hand.len();
    let mut snapshot = Snapshot::new(Seat::FIRST, seat, left);
    snapshot.to_beat = over.map(|(owner, cards)| {
        (owner.seat(Seat::FIRST), rules.classify(cards.parse().unwrap()).unwrap())
    });
    let board = Board::from_snapshot(rules, &snapshot).unwrap();
    let (view, mut bot) = (board.view(seat, hand).unwrap(), Bot::new(Level::Normal, 0));
    let hints = bot.hints(&view);
    assert_eq!(hints[0], bot.decide(&view));
    hints.iter().map(|hint| hint.play().map_or("pass".into(), |play| play.to_string())).collect()
}

fn choice(role: Role, hand: &str, left: [usize; 3], over: Option<(Role, &str)>) -> String {
    hints(role, hand, left, over).remove(0)
}

#[test]
fn it_goes_out_when_it_can() {
    assert_eq!(choice(Down, "22", [9, 0, 9], Some((Up, "KK"))), "22");
    assert_eq!(choice(Landlord, "333R", [0, 9, 9], None), "333R");
}

#[test]
fn it_does_not_fight_its_partner() {
    assert_eq!(choice(Down, "3579J2R", [12, 0, 8], Some((Up, "K"))), "pass");
    assert_eq!(choice(Up, "3579J2R", [12, 8, 0], Some((Down, "A"))), "pass");
    assert_eq!(choice(Up, "3579JJJJ", [12, 8, 0], Some((Down, "QQ"))), "pass");
    assert_eq!(choice(Up, "3579JAA", [12, 8, 0], Some((Down, "KK"))), "pass");
    assert_eq!(choice(Down, "3579JAA", [12, 0, 8], Some((Up, "QQ"))), "pass");
}

#[test]
fn it_feeds_a_partner_who_is_nearly_out() {
    assert_eq!(choice(Down, "33 6789T Q", [10, 0, 1], None), "3");
    assert_eq!(choice(Down, "44 6789T Q K", [10, 0, 2], None), "44");
    assert_eq!(choice(Down, "3 7 9 J K", [10, 0, 1], Some((Up, "5"))), "pass");
    assert_eq!(choice(Down, "3 7 9999", [10, 0, 1], Some((Landlord, "22"))), "9999");
}

#[test]
fn it_blocks_an_opponent_who_is_nearly_out() {
    assert_eq!(choice(Up, "3 5 99 K", [1, 8, 0], None), "99");
    assert_eq!(choice(Up, "3 5 9 K", [1, 8, 0], None), "K");
    assert_eq!(choice(Up, "3 5 9 2", [1, 8, 0], Some((Down, "4"))), "2");
    assert_eq!(choice(Landlord, "33 8 K", [0, 2, 9], None), "8");
    assert_eq!(choice(Up, "3 5 7 9999", [1, 8, 0], Some((Landlord, "22"))), "9999");
    assert_eq!(choice(Landlord, "3 5 7 9 A", [0, 1, 8], Some((Up, "4"))), "A");
}

#[test]
fn it_does_not_waste_bombs_or_jokers() {
    let answer = choice(Down, "777 9999 R", [15, 0, 17], Some((Landlord, "3444")));
    assert!(!answer.contains("777"), "{answer}");
    assert_eq!(choice(Down, "3 5 8 9999 J Q", [15, 0, 17], Some((Landlord, "44"))), "pass");
    for hand in ["555 BR 9999 3333", "555 B 7777 3333"] {
        let kickers = choice(Landlord, hand, [0, 17, 17], None);
        assert!(!kickers.contains("555") || kickers == "555", "{kickers}");
    }
    assert_eq!(choice(Down, "34 777 9 BR", [15, 0, 17], Some((Landlord, "4555"))), "3777");
    assert!(!["35QQQQ", "37QQQQ"].contains(&&*choice(Landlord, "3 5 7 9 QQQQ", [0, 9, 9], None)));
}

#[test]
fn it_cashes_a_sure_winner_before_its_last_play() {
    assert_eq!(choice(Landlord, "3 R", [0, 1, 1], None), "R");
    assert_eq!(choice(Up, "3 BR", [9, 9, 0], Some((Landlord, "22"))), "BR");
}

#[test]
fn it_counts_cards() {
    let lead = |seen: &str| {
        let left = BySeat::from_vec(vec![2, 3, 3]).unwrap();
        let mut snapshot = Snapshot::new(Seat::FIRST, Seat::FIRST, left);
        snapshot.seen = seen.parse().unwrap();
        let board = Board::from_snapshot(Rules::standard(), &snapshot).unwrap();
        let view = board.view(Seat::FIRST, "3K".parse().unwrap()).unwrap();
        Bot::new(Level::Normal, 0).decide(&view).play().unwrap().to_string()
    };
    assert_eq!(lead("AAAA 2222 BR"), "K");
    assert_eq!(lead("333 4444 5555 6666 7777 8888 9999 TTTT JJJJ QQQQ KKK A 222"), "3");
}

#[test]
fn hints_offer_each_body_once_and_keep_the_pass() {
    let hints = hints(Down, "3 5 777 JJJ", [12, 0, 17], Some((Landlord, "3444")));
    assert_eq!(hints.len(), 3);
    assert!(["3777", "3JJJ", "pass"].iter().all(|hint| hints.contains(&hint.to_string())));
}

#[test]
fn the_rule_bots_bid_on_strong_hands_only() {
    let board = Board::new(Rules::standard(), Seat::FIRST);
    for level in [Level::Easy, Level::Normal] {
        let bid = |hand: &str| {
            Bot::new(level, 0).decide(&board.view(Seat::FIRST, hand.parse().unwrap()).unwrap())
        };
        assert_eq!(bid("3456789 KKK AA 222 BR"), Action::Bid(Bid::THREE));
        assert_eq!(bid("33 4 55 6 88 99 T JJ KK AA"), Action::Bid(Bid::PASS));
    }
}

#[test]
fn few_deals_are_thrown_in() {
    for rules in [Rules::standard(), Rules::casual()] {
        for level in [Level::Easy, Level::Normal] {
            let thrown_in = |seed: &u64| {
                let mut game = Game::new(rules, Deal::from_seed(*seed));
                while let (Some(seat), None) = (game.turn(), game.board().landlord()) {
                    game.apply(Bot::new(level, 0).decide(&game.view(seat))).unwrap();
                }
                game.board().landlord().is_none()
            };
            let count = (0..1000).filter(thrown_in).count();
            assert!(count < 80, "{level}: {count} in 1000");
        }
    }
}

#[test]
fn it_robs_doubles_and_opens_on_strong_hands_only() {
    let decide = |board: &Board, hand: &str| {
        let view = board.view(board.turn().unwrap(), hand.parse().unwrap()).unwrap();
        Bot::new(Level::Normal, 0).decide(&view)
    };
    let (strong, weak) = ("3456789 KKK AA 222 BR", "33 4 55 6 88 99 T JJ KK AA");
    let mut board = Board::new(Rules::casual(), Seat::FIRST);
    board.apply(Action::Bid(Bid::ONE)).unwrap();
    assert_eq!(
        [strong, weak].map(|hand| decide(&board, hand)),
        [Bid::ONE, Bid::PASS].map(Action::Bid)
    );

    let mut board = Board::after_auction(Rules::casual(), Seat::FIRST, Bid::ONE);
    assert_eq!([strong, weak].map(|hand| decide(&board, hand)), [true, false].map(Action::Double));
    board.apply(Action::Double(false)).unwrap();
    board.apply(Action::Double(false)).unwrap();
    assert_eq!(decide(&board, "3456789TJQKA 33 2222 BR"), Action::Open(true));
    assert_eq!(decide(&board, &format!("{weak} 2 2 R")), Action::Open(false));
}
