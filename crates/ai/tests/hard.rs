//! What `hard` does whatever its weights, and what its analysis promises.

use std::sync::Arc;

use dizhu_ai::{Bot, Candidate, Level, Network, Objective};
use dizhu_rules::{Action, Bid, Board, BySeat, Deal, Game, Hand, Phase, Rules, Seat, Snapshot};

/// The embedded weights without and with search, and some that have hardly been trained.
fn bots() -> [Bot; 3] {
    let novice = Network::from_bytes(include_bytes!("samples/v1.safetensors")).unwrap();
    let hard = Bot::new(Level::Hard, 0);
    [hard.clone(), Bot::new(Level::Master, 0), hard.with_network(Arc::new(novice))]
}

fn cards(text: &str) -> Hand {
    text.parse().unwrap()
}

/// The landlord's analysis when the farmers hold `farmers` between them, half each.
fn endgame(
    bot: &mut Bot,
    rules: Rules,
    hand: &str,
    farmers: &str,
    over: Option<&str>,
) -> Vec<Candidate> {
    let (hand, farmers) = (cards(hand), cards(farmers));
    let left = BySeat::from_vec(vec![hand.len(), farmers.len() / 2, farmers.len().div_ceil(2)]);
    let mut snapshot = Snapshot::new(Seat::FIRST, Seat::FIRST, left.unwrap());
    snapshot.seen = Hand::DECK - hand - farmers;
    snapshot.to_beat =
        over.map(|over| (Seat::FIRST.previous(), rules.classify(cards(over)).unwrap()));
    let board = Board::from_snapshot(rules, &snapshot).unwrap();
    let view = board.view(Seat::FIRST, hand).unwrap();
    let candidates = bot.analyze(&view);
    assert_eq!(bot.decide(&view), candidates[0].action);
    candidates
}

fn best(candidates: &[Candidate]) -> (String, f32, f32) {
    let play = candidates[0].action.play().map_or("pass".into(), |play| play.to_string());
    (play, candidates[0].win, candidates[0].points)
}

#[test]
fn it_goes_out_when_it_can() {
    for mut bot in bots() {
        for (hand, over) in [("34567", None), ("333R", None), ("AA", Some("KK"))] {
            let candidates = endgame(&mut bot, Rules::standard(), hand, "8899992222", over);
            assert_eq!(best(&candidates), (hand.into(), 1.0, 2.0));
        }
    }
}

#[test]
fn it_bombs_first_when_that_is_a_certain_extra_doubling() {
    for mut bot in bots() {
        let candidates = endgame(&mut bot, Rules::standard(), "222233", "5555AAKKQR", None);
        assert_eq!(best(&candidates), ("2222".into(), 1.0, 4.0));
        let candidates = endgame(&mut bot, Rules::standard(), "3333BR4", "5566AAKK", Some("9"));
        // The two bombs are as sure in either order.
        let (first, win, points) = best(&candidates);
        assert!(["3333", "BR"].contains(&first.as_str()), "{first}");
        assert_eq!((win, points), (1.0, 8.0));
    }
}

#[test]
fn it_goes_straight_out_when_a_bomb_gains_nothing() {
    for bot in bots() {
        let mut capped = Rules::standard();
        capped.cap = 1.try_into().ok();
        let cases = [
            (Rules::rlcard(), Objective::Points),
            (capped, Objective::Points),
            (Rules::standard(), Objective::Win),
        ];
        for (rules, objective) in cases {
            let candidates = endgame(
                &mut bot.clone().with_objective(objective),
                rules,
                "222233",
                "5555AAKKQR",
                None,
            );
            assert_eq!(best(&candidates), ("332222".into(), 1.0, 2.0));
        }
    }
}

#[test]
fn it_keeps_its_one_beatable_play_for_last() {
    for mut bot in bots() {
        let candidates = endgame(&mut bot, Rules::standard(), "322", "AAKKQR", None);
        assert_eq!(best(&candidates), ("22".into(), 1.0, 2.0));
        // With one card each the farmers can beat no pair, however low.
        let candidates = endgame(&mut bot, Rules::standard(), "344", "2R", None);
        assert_eq!(best(&candidates), ("44".into(), 1.0, 2.0));
    }
}

#[test]
fn a_bomb_that_the_rocket_may_beat_is_not_called_certain() {
    let [.., mut novice] = bots();
    let candidates = endgame(&mut novice, Rules::standard(), "222233", "AAKKBR", None);
    let is_bomb = |candidate: &&Candidate| candidate.action.play().unwrap().kind().is_bomb();
    assert!(candidates.iter().find(is_bomb).unwrap().points < 4.0);
}

#[test]
fn an_analysis_ranks_every_move_in_the_order_of_its_objective() {
    for (seed, (_, rules)) in (0..).zip(Rules::presets().cycle().take(32)) {
        let objective = if seed % 3 == 0 { Objective::Win } else { Objective::Points };
        let mut bot = Bot::new(Level::Hard, 0).with_objective(objective);
        let mut game = Game::new(rules, Deal::from_seed(seed));
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            let (action, candidates) = (bot.decide(&view), bot.analyze(&view));
            if game.board().phase() == Phase::Play {
                assert_eq!(candidates[0].action, action);
                assert_eq!(candidates.len(), view.actions().len());
                assert!(candidates.iter().all(|candidate| (0.0..=1.0).contains(&candidate.win)));
                let key =
                    |c: &Candidate| if objective == Objective::Win { c.win } else { c.points };
                assert!(candidates.is_sorted_by(|a, b| key(a) >= key(b)), "{candidates:?}");
                let for_points = Bot::new(Level::Hard, 0).analyze(&view);
                assert!(candidates.iter().all(|candidate| for_points.contains(candidate)));
            } else {
                assert!(candidates.is_empty());
            }
            game.apply(action).unwrap();
        }
    }
}

#[test]
fn expected_points_stay_within_the_cap_for_a_farmer_who_doubled() {
    let mut rules = Rules::casual();
    (rules.cap, rules.open_hand) = (2.try_into().ok(), false);
    let mut board = Board::after_auction(rules, Seat::FIRST, Bid::ONE);
    let lead = Action::Play(rules.classify(cards("3")).unwrap());
    for action in [Action::Double(true), Action::Double(false), Action::Double(false), lead] {
        board.apply(action).unwrap();
    }
    let view = board.view(Seat::FIRST.next(), cards("KKKKAAAA2222BRQQQ")).unwrap();
    assert_eq!(Bot::new(Level::Hard, 0).analyze(&view)[0].points, 2.0);
}

#[test]
fn it_bids_and_raises_with_a_strong_hand_and_not_with_a_weak_one() {
    let mut bot = Bot::new(Level::Hard, 0);
    for (hand, kitty, keen) in
        [("KKKKAAAA2222BRQQQ", "JJJ", true), ("3344567899TJJQQKK", "35A", false)]
    {
        for rules in [Rules::standard(), Rules::casual(), Rules::pagat()] {
            let board = Board::new(rules, Seat::FIRST);
            let bid = bot.decide(&board.view(Seat::FIRST, cards(hand)).unwrap());
            assert_eq!(bid != Action::Bid(Bid::PASS), keen, "{hand} under {rules}");
        }
        let mut board = Board::after_auction(Rules::casual(), Seat::FIRST, Bid::ONE);
        board.show_kitty(cards(kitty)).unwrap();
        let farmer = board.view(Seat::FIRST.next(), cards(hand)).unwrap();
        assert_eq!(bot.decide(&farmer), Action::Double(keen));
        (0..2).for_each(|_| board.apply(Action::Double(false)).unwrap());
        let landlord = board.view(Seat::FIRST, cards(hand) + cards(kitty)).unwrap();
        assert_eq!(bot.decide(&landlord), Action::Open(keen));
    }
}
