//! Two games that differ only in cards hidden from a viewer must send that viewer the same bytes.

use dizhu_ai::{Bot, Level};
use dizhu_rules::{Action, BySeat, Card, CardSet, Deal, Event, Game, Rules, Seat};
use dizhu_table::{Input, Player, Shuffle, Table};
use serde_json::{Value, json};

use crate::database::Database;
use crate::process::{Guest, Server};
use crate::socket::{Party, Socket};

/// The preset, the deal, and how many actions are taken: into the auction, the doubling and the play.
const CASES: [(&str, u64, usize); 5] = [
    ("standard", 1, 1),
    ("casual", 2, 12),
    ("casual", 5, 30),
    ("standard", 3, 30),
    ("douzero", 4, 12),
];

/// A random game. The landlord opens the hand if the seed is odd and the rules allow.
fn play(rules: Rules, seed: u64, actions: usize) -> Game {
    let (mut game, mut bot) =
        (Game::new(rules, Deal::from_seed(seed)), Bot::new(Level::Random, seed));
    for _ in 0..actions {
        let action = match bot.decide(&game.view(game.turn().unwrap())) {
            Action::Open(_) => Action::Open(seed % 2 == 1),
            action => action,
        };
        game.apply(action).unwrap();
    }
    assert!(game.turn().is_some(), "a game that is over hides nothing");
    game
}

/// A deal in which the cards that `viewer` has not seen by now have changed places.
fn twin(game: &Game, viewer: Option<Seat>) -> Deal {
    let (board, deal) = (game.board(), game.deal());
    let shown = board.kitty_cards() | board.open_cards();
    let hidden = BySeat::from_fn(|seat| match viewer == Some(seat) {
        true => CardSet::EMPTY,
        false => game.view(seat).cards() - shown,
    });
    let hidden_kitty = deal.kitty() - board.kitty_cards();
    let pool = hidden.values().fold(hidden_kitty, |all, cards| all | *cards);
    let mut pool = pool.iter();
    let mut swap =
        |cards: CardSet, out: CardSet| (cards - out) | pool.by_ref().take(out.len()).collect();
    let hands = BySeat::from_fn(|seat| swap(deal.hand(seat), hidden[seat]));
    Deal::new(hands, swap(deal.kitty(), hidden_kitty), deal.first_bidder()).unwrap()
}

/// What the server would have stored on dealing this.
fn saved_room(code: &str, guests: &[Guest; 3], preset: &str, deal: Deal) -> String {
    let player = |guest: &Guest| Player::new(guest.id.clone(), "Guest").unwrap();
    let request =
        serde_json::from_value(json!({"settings": {"rules": preset, "clock": 0}})).unwrap();
    let table = Table::new(code.into(), player(&guests[0]), request, 0, 0).unwrap();
    let ready = || serde_json::from_value(json!({"type": "ready", "ready": true})).unwrap();
    let seatings = guests.iter().flat_map(|guest| {
        [
            Input::Arrive { player: player(guest), sit: true },
            Input::Command(guest.id.clone(), ready()),
        ]
    });
    let inputs = seatings.chain([Input::Deal(Shuffle::new("GAME".into(), deal, 9))]);
    inputs.fold(table, |table, input| table.step(input, 0).unwrap().table).save()
}

fn wire(event: &Event) -> Value {
    match event.action {
        Action::Bid(bid) => json!({"type": "bid", "bid": bid}),
        Action::Double(yes) => json!({"type": "double", "yes": yes}),
        Action::Open(yes) => json!({"type": "open", "yes": yes}),
        Action::Play(play) => {
            let cards: Vec<_> = event.cards.iter().map(Card::id).collect();
            json!({"type": "play", "cards": cards, "kind": play.kind(), "rank": play.rank()})
        }
        _ => json!({"type": "pass"}),
    }
}

/// Replays the actions while the viewer asks all that it can. Returns what each seat got, and then the spectator.
fn frames(
    server: &Server,
    guests: &[Guest; 3],
    fan: &Guest,
    code: &str,
    game: &Game,
    viewer: usize,
) -> Vec<String> {
    let mut sockets = Vec::from(Party::join(server, guests.clone(), code.into()).sockets);
    sockets.push(Socket::join(server.address, fan, code, false));
    for (turn, event) in (1..).zip(game.board().history()) {
        sockets[event.seat.index()]
            .command(json!({"type": "act", "turn": turn, "action": wire(event)}));
        sockets[viewer].ask(json!({"type": "check", "cards": [turn * 7 % 54]}));
        sockets[viewer].ask(json!({"type": "act", "turn": turn + 1, "action": {"type": "play", "cards": [52, 53, 0]}}));
        sockets[viewer].ask(json!({"type": "hint"}));
        sockets[viewer].ask(json!({"type": "arrange"}));
    }
    let listed = server.get(&format!("/rooms/{code}"), fan)["room"].to_string();
    let record = ["", "/replay", "/review"].map(|it| server.get(&format!("/games/GAME{it}"), fan));
    let record = json!(record).to_string();
    sockets
        .iter()
        .map(|it| (it.frames.join("\n") + &listed + &record).replace(code, "CODE"))
        .collect()
}

#[test]
fn no_frame_depends_on_a_card_that_its_viewer_cannot_see() {
    let mut server = Server::start("");
    let (guests, fan) = (["A", "B", "C"].map(|name| server.guest(name)), server.guest("Fan"));
    let (mut database, mut pairs) = (Database::open(&server.folder), Vec::new());
    for (preset, seed, actions) in CASES {
        let game = play(Rules::preset(preset).unwrap(), seed, actions);
        for viewer in 0..=guests.len() {
            let deals = [("A", *game.deal()), ("B", twin(&game, Seat::from_index(viewer)))];
            let codes = deals.map(|(copy, deal)| {
                let code = format!("TW{copy}{:05}", pairs.len());
                let state = saved_room(&code, &guests, preset, deal);
                database.run(
                    "INSERT INTO rooms (code, created, epoch, state) VALUES ($1, 0, 0, $2)",
                    &[&code, &state],
                );
                code
            });
            pairs.push((game.clone(), viewer, codes, deals[0].1 != deals[1].1));
        }
    }
    server.restart();

    // With an open hand, a farmer knows every card.
    assert!(pairs.iter().filter(|(.., differ)| *differ).count() >= pairs.len() - 4);
    assert!(pairs.iter().any(|(game, ..)| game.board().open_hand().is_some()));
    for (game, viewer, codes, differ) in pairs {
        let [real, twin] = codes.map(|code| frames(&server, &guests, &fan, &code, &game, viewer));
        assert_eq!(real[viewer], twin[viewer]);
        assert_eq!(real != twin, differ, "those who hold the changed cards must see the change");
    }
}
