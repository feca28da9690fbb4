//! The routes of rlcard-showdown, called as its page calls them.

use dizhu_ai::{Bot, Level, Objective};
use dizhu_rules::{Action, Deal, Game, Hand, Rules, Seat, View};
use serde_json::{Value, json};

use crate::Server;

fn spell(cards: Hand) -> String {
    cards.to_string().replace('B', "X").replace('R', "D")
}

fn spell_move(action: Action) -> String {
    spell(action.play().map(|play| play.cards()).unwrap_or_default())
}

fn form(position: usize, hand: &str, kitty: &str, moves: &str, left: [usize; 3]) -> String {
    format!(
        "player_position={position}&player_hand_cards={hand}&three_landlord_cards={kitty}\
         &card_play_action_seq={}&num_cards_left_landlord={}&num_cards_left_landlord_down={}\
         &num_cards_left_landlord_up={}&bomb_num=0&other_hand_cards=",
        moves.replace(',', "%2C"),
        left[0],
        left[1],
        left[2]
    )
}

fn form_for(view: &View) -> String {
    let board = view.board();
    let moves: Vec<_> = board.history().iter().map(|event| spell_move(event.action)).collect();
    let left = [0, 1, 2].map(|seat| board.cards_left(Seat::from_index(seat).unwrap()));
    let (hand, kitty) = (spell(view.hand()), spell(board.kitty_unplayed()));
    form(view.seat().index(), &hand, &kitty, &moves.join(","), left)
}

fn call(server: &Server, path: &str, form: &str) -> Value {
    let response = server.http(&format!("POST {path}"), &[], form);
    assert_eq!(response.status, 200);
    response.json()
}

/// The moves of a prediction, by falling value.
fn ranked(answer: &Value) -> Vec<String> {
    let mut moves: Vec<_> = answer["result"].as_object().expect("a result").iter().collect();
    let value = |text: &Value| text.as_str().unwrap().parse::<f64>().unwrap();
    moves.sort_by(|a, b| value(b.1).total_cmp(&value(a.1)));
    assert!(moves.windows(2).all(|pair| pair[0].1 != pair[1].1), "{answer}");
    assert!(
        moves.iter().all(|(cards, _)| (0.0..=1.0).contains(&value(&answer["win_rates"][cards])))
    );
    moves.into_iter().map(|(cards, _)| cards.clone()).collect()
}

#[test]
fn the_largest_value_is_the_move_of_a_bot_that_knows_the_whole_kitty() {
    let server = Server::start(|_| {});
    let mut bot = Bot::new(Level::Hard, 0).with_objective(Objective::Win);
    for seed in 0..5 {
        let mut game = Game::new(Rules::douzero(), Deal::from_seed(seed));
        while let Some(seat) = game.turn() {
            let view = game.view(seat);
            let (best, answer) =
                (bot.analyze(&view)[0].action, call(&server, "/predict", &form_for(&view)));
            assert_eq!((&answer["status"], &answer["message"]), (&json!(0), &json!("success")));
            let moves = ranked(&answer);
            assert_eq!((&moves[0], moves.len()), (&spell_move(best), view.actions().len().min(3)));
            game.apply(best).unwrap();
        }
    }
}

#[test]
fn legal_moves_come_once_each_and_the_pass_first() {
    let server = Server::start(|_| {});
    let legal = |hand, over| {
        let answer =
            call(&server, "/legal", &format!("player_hand_cards={hand}&rival_move={over}"));
        answer["legal_action"].as_str().unwrap().to_owned()
    };
    assert_eq!(legal("DX5533", "44"), ",55,XD");
    assert_eq!(legal("3", "XD"), "");
    assert_eq!(legal("3X", ""), "3,X");
    let leads = legal("555666777888", "");
    assert_eq!(leads.split(',').filter(|cards| *cards == "555666777888").count(), 1);
}

#[test]
fn a_position_is_played_even_if_its_history_reads_otherwise_here() {
    let server = Server::start(|_| {});
    // The second play follows the first as three trios with solos, and the third beats it as four.
    let moves = "333444555AA2,666777888999,TTTJJJQQQKKK";
    let answer = call(&server, "/predict", &form(0, "345678XD", "3XD", moves, [8, 5, 5]));
    assert_eq!(ranked(&answer).len(), 2);
    let no_kitty = call(&server, "/predict", &form(1, "3445679TJQKKAA22X", "", "33", [18, 17, 17]));
    assert_eq!(ranked(&no_kitty).len(), 3);
}

#[test]
fn a_failure_has_a_status_and_names_its_cause() {
    let server = Server::start(|_| {});
    let hand = "3445679TJQKKAA22X";
    for (path, form, cause) in [
        ("/predict", String::new(), "player_position: this field is missing"),
        ("/predict", form(3, hand, "58D", "33", [18, 17, 17]), "0, 1 or 2"),
        ("/predict", form(2, hand, "58D", "33", [18, 17, 17]), "another's turn"),
        ("/predict", form(1, "34?", "58D", "33", [18, 17, 17]), "player_hand_cards"),
        ("/predict", form(1, "345", "58D", "33", [18, 17, 17]), "17"),
        ("/predict", form(1, hand, "58D", "38", [18, 17, 17]), "history[0]"),
        ("/legal", "player_hand_cards=33".into(), "rival_move: this field is missing"),
        ("/legal", "player_hand_cards=33&rival_move=34".into(), "34"),
    ] {
        let answer = call(&server, path, &form);
        assert_eq!(answer["status"], 1, "{form}");
        assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}
