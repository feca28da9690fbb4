//! Guests, their devices, their rooms and what is kept of their games.

use dizhu_rules::Record;
use serde_json::{Value, json};

use crate::database::{Database, database_file};
use crate::process::{Guest, Server, text};
use crate::socket::{Party, Socket};

#[test]
fn games_statistics_and_the_rating_add_up() {
    let server = Server::start("--seed 5");
    let (ann, idle) = (server.guest("Ann"), server.guest("Idle"));
    let room = server.room(&ann, json!({"bots": ["normal", "normal"]}));
    let mut socket = Socket::join(server.address, &ann, &room, false);
    let play = |hand| if hand < 5 { socket.play_a_hand() } else { socket.autoplay_a_hand() };
    let games: Vec<_> = (0..22).map(play).collect();

    let own = |field: &str| -> Vec<i64> {
        games.iter().map(|game| game["result"]["seats"][0][field].as_i64().unwrap()).collect()
    };
    let (mut scores, me) = (own("score"), server.get("/me", &ann));
    assert!(scores[5..].iter().any(|score| *score > 0), "autoplay must win some, for nothing");
    scores[5..].iter_mut().for_each(|score| *score = (*score).min(0));
    let wins = scores.iter().filter(|score| **score > 0).count();
    let streaks: Vec<_> = scores.split(|score| *score <= 0).map(<[_]>::len).collect();
    let as_landlord = games.iter().filter(|game| game["landlord"] == 0).count();
    let stats = &me["stats"];
    assert!(0 < wins && wins < 22, "the games must not all go one way");
    assert_eq!(
        json!([stats["games"], stats["wins"], stats["score"]]),
        json!([22, wins, scores.iter().sum::<i64>()])
    );
    assert_eq!(
        json!([stats["streak"], stats["best_streak"]]),
        json!([streaks.last(), streaks.iter().max()])
    );
    assert_eq!(
        json!([stats["landlord"]["games"], stats["farmer"]["games"]]),
        json!([as_landlord, 22 - as_landlord])
    );
    assert_eq!(me["player"]["rating"], 1500 + own("rating_change").iter().sum::<i64>());
    assert_eq!(me["player"], socket.state["room"]["seats"][0]["player"]);
    let leaders = json!([{"rank": 1, "player": me["player"], "games": 22, "wins": wins}]);
    assert_eq!(server.get("/leaderboard", &ann)["players"], leaders);
    assert_eq!((&me["rank"], &server.get("/me", &idle)["rank"]), (&json!(1), &Value::Null));

    let first = server.get("/me/games", &ann);
    let second = server.get(&format!("/me/games?before={}", text(&first["next"])), &ann);
    let listed = [&first, &second].into_iter().flat_map(|page| page["games"].as_array().unwrap());
    assert!(listed.map(|game| &game["id"]).eq(games.iter().rev().map(|game| &game["id"])));
    assert_eq!(second["next"], Value::Null);

    let record = server.get(&format!("/games/{}", text(&games[0]["id"])), &idle)["record"].take();
    let record: Record = serde_json::from_value(record).unwrap();
    assert_eq!(json!(record.game().board().settlement().unwrap().scores)[0], scores[0]);
}

#[test]
fn a_game_is_rated_from_what_was_won_in_other_rooms_too() {
    let server = Server::start("--seed 5");
    let ann = server.guest("Ann");
    let request = json!({"bots": ["normal", "normal"], "settings": {"rules": "douzero"}});
    let rooms = [(); 2].map(|()| server.room(&ann, request.clone()));
    let sockets = rooms.map(|room| Socket::join(server.address, &ann, &room, false));
    let [first, second] = sockets.map(|mut it| it.play_a_hand()["result"]["seats"][0].take());
    let change = first["rating_change"].as_i64().unwrap();
    assert_eq!((change.abs(), &second["player"]["rating"]), (16, &json!(1500 + change)));
}

#[test]
fn an_identity_moves_to_another_device_by_a_code_that_works_once() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let offer = || text(&server.call("POST /me/transfers", &ann.token, Value::Null)["code"]);
    let take = |code: &str| server.call("POST /transfers", "", json!({ "code": code }));
    let (cancelled, code) = (offer(), offer());
    assert_eq!(take(&cancelled)["error"]["code"], "bad_transfer");
    let typed = format!(" {}-{} ", &code[..6], &code[6..]).to_lowercase();
    let phone = Guest { token: text(&take(&typed)["token"]), id: ann.id.clone() };
    assert_ne!(phone.token, ann.token);
    assert_eq!(take(&code)["error"]["code"], "bad_transfer");
    for device in [&ann, &phone] {
        assert_eq!(Socket::join(server.address, device, &room, false).state["me"]["seat"], 0);
    }

    let old = offer();
    Database::open(&server.folder).run("UPDATE transfers SET expires = expires - 600001", &[]);
    assert_eq!(take(&old)["error"]["code"], "bad_transfer");
}

#[test]
fn no_token_or_transfer_code_is_stored() {
    let server = Server::start_in(tempfile::TempDir::new().unwrap(), "");
    let ann = server.guest("Ann");
    let offer = || text(&server.call("POST /me/transfers", &ann.token, Value::Null)["code"]);
    let token = text(&server.call("POST /transfers", "", json!({"code": offer()}))["token"]);
    let code = offer();
    let file = database_file(&server.folder);
    let bytes =
        [file.with_extension("sqlite-wal"), file].map(|it| std::fs::read(it).unwrap()).concat();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains(&ann.id));
    assert!([&ann.token, &token, &code].iter().all(|secret| !stored.contains(*secret)));
}

#[test]
fn an_id_with_a_nul_in_it_finds_nothing() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    assert_eq!(server.get("/games/a%00b", &ann)["error"]["code"], "not_found");
    let practice = json!({"origin": {"game": "a\0b", "step": 0}});
    assert_eq!(server.call("POST /rooms", &ann.token, practice)["error"]["code"], "not_found");
    for path in ["/players/a%00b/games", "/me/games?before=1-%00", "/me/imports?before=1-%00"] {
        assert_eq!(server.get(path, &ann)["games"], json!([]), "{path}");
    }
}

#[test]
fn a_second_tab_shares_the_seat_and_a_fifth_replaces_the_first() {
    let server = Server::start("--seed 6");
    let mut party = Party::playing(&server, "standard");
    let seat = party.mover().state["me"]["seat"].as_u64().unwrap() as usize;
    let open_tab = || Socket::join(server.address, &party.guests[seat], &party.room, true);
    let mut tab = open_tab();
    assert_eq!(tab.state["me"], party.sockets[seat].state["me"]);
    tab.command(tab.boldest_act());
    let _more = [open_tab(), open_tab(), open_tab()];
    let bye = party.sockets[seat].next_of("bye");
    assert_eq!((&bye["code"], &bye["retry"]), (&json!("replaced"), &json!(false)));
    assert_eq!(party.sockets[seat].moves_made(), 1);
}

#[test]
fn the_lobby_lists_public_rooms_that_somebody_is_in() {
    let server = Server::start("");
    let (ann, public) = (server.guest("Ann"), json!({"public": true}));
    let open = server.room(&ann, json!({ "settings": public }));
    let full = server.room(&ann, json!({"settings": public, "bots": ["easy", "easy"]}));
    let (private, _deserted) =
        (server.room(&ann, json!({})), server.room(&ann, json!({ "settings": public })));
    let mut sockets =
        [&open, &full, &private].map(|room| Socket::join(server.address, &ann, room, false));
    let codes = |rooms: &Value| -> Vec<_> {
        rooms.as_array().unwrap().iter().map(|it| text(&it["code"])).collect()
    };
    assert_eq!(codes(&server.get("/rooms", &ann)["rooms"]), [open.as_str(), full.as_str()]);
    sockets[0].command(json!({"type": "leave"}));
    assert_eq!(sockets[0].next_of("bye")["code"], "left");
    assert_eq!(codes(&server.get("/rooms", &ann)["rooms"]), [full]);
    assert!(!codes(&server.get("/me", &ann)["rooms"]).contains(&open));
}

#[test]
fn a_banned_guest_is_told_on_every_socket_and_kept_out_after_a_restart() {
    let mut server = Server::start("");
    let (ann, bob) = (server.guest("Ann"), server.guest("Bob"));
    let room = server.room(&ann, json!({}));
    let mut host = Socket::join(server.address, &ann, &room, false);
    let tabs = [(); 2].map(|()| Socket::join(server.address, &bob, &room, true));
    host.command(json!({"type": "remove", "player": bob.id, "ban": true}));
    for mut tab in tabs {
        let bye = tab.next_of("bye");
        assert_eq!(json!([bye["code"], bye["retry"]]), json!(["banned", false]));
    }
    server.restart();
    let mut again = Socket::open(server.address, &[]).unwrap().hello(&bob, &room, true);
    assert_eq!(again.next_of("bye")["code"], "banned");
}

#[test]
fn a_code_is_read_as_people_type_it() {
    let server = Server::start("");
    let ann = server.guest("Ann");
    let room = server.room(&ann, json!({}));
    let wide = |c: char| char::from_u32(c as u32 + 0xfee0).unwrap();
    let misread = room.to_lowercase().replace('0', "o").replace('1', "l");
    for typed in
        [format!("房间号 {}－{}\n", &misread[..4], &misread[4..]), room.chars().map(wide).collect()]
    {
        assert_eq!(Socket::join(server.address, &ann, &typed, false).state["room"]["code"], room);
    }
    let found = server.get(&format!("/rooms/{misread}"), &ann);
    assert_eq!(found["link"], format!("http://{}/r/{room}", server.address));
    assert_eq!(found["shareable"], false);
    assert!(text(&found["qr"]).starts_with("data:image/svg+xml;base64,"));
}

#[test]
fn names_and_chat_stay_text_and_each_reader_has_their_own_language() {
    let server = Server::start("");
    let mut party = Party::playing(&server, "standard");
    let rename =
        |name: &str| server.call("PATCH /me", &party.guests[0].token, json!({ "name": name }));
    assert_eq!(rename(" \u{3000}")["error"]["code"], "bad_name");
    assert_eq!(rename(&"长".repeat(17))["error"]["code"], "bad_name");
    assert_eq!(rename("<b>');\u{1b}[2J--")["player"]["name"], "<b>');[2J--");
    assert_eq!(server.get("/me", &party.guests[0])["player"]["name"], "<b>');[2J--");

    let [ann, ming, cat] = &mut party.sockets;
    ming.command(json!({"type": "language", "language": "zh-CN"}));
    ann.command(json!({"type": "chat", "text": "<script>\r\n你好\u{7}"}));
    let heard = ming.next_of("chat");
    assert_eq!(
        (&heard["text"], &heard["player"]["name"]),
        (&json!("<script> 你好"), &json!("<b>');[2J--"))
    );
    cat.command(json!({"type": "chat", "phrase": "nice"}));
    assert_eq!(
        [&ming.next_of("chat")["text"], &ann.next_of("chat")["text"]],
        ["打得漂亮！", "Nicely played!"]
    );
    assert_eq!(ming.ask(json!({"type": "clear", "seat": 0}))["message"], "只有房主可以这样做");
    let refused =
        server.http("GET /tables/v1/rooms/NONE", &["Accept-Language: fr, zh-TW;q=0.8"], "");
    assert_eq!(refused.json()["error"]["message"], "房间不存在或已解散");
}
