//! The parsers of `dizhu-rules`.

use std::fmt::Debug;
use std::hint::black_box;
use std::str::{FromStr, from_utf8};

use dizhu_rules::variant::{
    Action, Board, BySeat, CardSet, Dealing, Pile, PlayRules, Record, Seat, Setup, Snapshot,
    Stakes, StatedAction, Variant, Wilds,
};
use dizhu_rules::{Hand, Language, Localize, Notation, Reading, Rules};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const LANGUAGES: [Language; 2] = [Language::English, Language::Chinese];

/// An error has words in both languages, and none that a terminal would obey.
pub(crate) fn check_message(error: &impl Localize) {
    for message in LANGUAGES.map(|language| error.localize(language)) {
        assert!(!message.is_empty() && !message.contains('\x1b'), "{message:?}");
    }
}

fn reads_back<T>(text: &str)
where
    T: FromStr<Err: Localize> + ToString + PartialEq + Debug,
{
    if let Ok(value) = text.parse::<T>().inspect_err(check_message) {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

/// Cards, names, readings and rule sets, each of which reads back as it is written.
pub(crate) fn cards(input: &[u8]) {
    let Ok(text) = from_utf8(input) else { return };
    for notation in Notation::ALL {
        if let Ok(Some(cards)) = notation.parse_move(text).inspect_err(check_message) {
            assert_eq!(cards.hand().to_string().parse::<Hand>(), Ok(cards.hand()));
        }
        let two_decks = notation.parse_move_in(Variant::FourPlayer, text);
        if let Ok(Some(cards)) = two_decks.inspect_err(check_message) {
            assert_eq!(cards.pile().to_string().parse(), Ok(cards.pile()));
            assert!(cards.pile().contains(cards.suited().pile()));
        }
    }
    reads_back::<CardSet>(text);
    reads_back::<Wilds>(text);
    reads_back::<Reading>(text);
    reads_back::<Rules>(text);
    reads_back::<Variant>(text);
    reads_back::<Dealing>(text);
    for own in Variant::ALL.iter().map(|variant| Setup::new(*variant, Dealing::Fair)) {
        if let Ok(setup) = own.with_rules(text).inspect_err(check_message) {
            assert_eq!(own.with_rules(&setup.rules_text()), Ok(setup));
        }
    }
}

/// A record survives every form that it can be written in, and the classic reader agrees.
pub(crate) fn records(input: &[u8]) {
    let mut classic = dizhu_rules::Record::read_all(input);
    for record in Record::read_all(input) {
        if let Some(narrow) = classic.next() {
            let expected = record.as_ref().ok().and_then(Record::classic);
            assert_eq!(narrow.inspect_err(check_message).ok(), expected);
        }
        let Ok(record) = record.inspect_err(check_message) else { continue };
        let texts = LANGUAGES.map(|language| record.to_text_with_suits(language));
        for text in texts.iter().chain([&record.to_json()]) {
            assert_eq!(text.parse::<Record>().as_ref(), Ok(&record), "{text}");
        }
    }
}

fn read<T: DeserializeOwned>(json: &Value) -> Option<T> {
    T::deserialize(json).ok()
}

/// An object with a `setup`, `stakes`, a `snapshot`, and `actions` that go on from it or from the
/// deal. What is accepted reads back, and a board takes every move that it offers.
pub(crate) fn variant(input: &[u8]) {
    let Ok(json) = serde_json::from_slice::<Value>(input) else { return };
    if let Some(stakes) = read::<Stakes>(&json["stakes"]) {
        assert_eq!(read(&json!(stakes)), Some(stakes));
        black_box((stakes.stake_for(Seat::FIRST), stakes.headroom(Seat::FIRST), stakes.classic()));
    }
    let Some(setup) = read::<Setup>(&json["setup"]) else { return };
    assert_eq!(read(&json!(setup)), Some(setup));

    let wilds = read(&json["wilds"]).unwrap_or_default();
    let board = match snapshot(&json["snapshot"], &setup.plays(wilds)) {
        Some(mut snapshot) => {
            snapshot.wilds = wilds;
            Board::from_snapshot(setup, &snapshot)
        }
        None => Ok(Board::new(setup, Seat::FIRST)),
    };
    let Ok(mut board) = board.inspect_err(check_message) else { return };
    for stated in read::<Vec<StatedAction>>(&json["actions"]).unwrap_or_default() {
        let action = stated.action(board.plays(), board.to_beat());
        let Ok(action) = action.inspect_err(check_message) else { continue };
        black_box(board.apply(action).inspect_err(check_message)).ok();
        black_box(board.show_wilds(wilds).inspect_err(check_message)).ok();
    }
    black_box((board.settlement(), board.tricks(), board.classic()));

    let (Some(seat), Some(hand)) = (board.turn(), read(&json["hand"])) else { return };
    let Ok(view) = board.view(seat, hand).inspect_err(check_message) else { return };
    for play in view.actions().into_iter().filter_map(Action::play).take(100) {
        assert!(board.plays().readings(play.cards()).contains(&play), "{play:?}");
        assert_eq!(board.clone().apply(Action::Play(play)), Ok(()));
    }
}

fn snapshot(json: &Value, rules: &PlayRules) -> Option<Snapshot> {
    let cards_left: BySeat<usize> = read(&json["cards_left"])?;
    let mut snapshot = Snapshot::new(read(&json["landlord"])?, read(&json["turn"])?, cards_left);
    if let Some(stated) = read::<StatedAction>(&json["to_beat"]) {
        snapshot.to_beat = stated.seat().zip(stated.action(rules, None).ok()?.play());
    }
    snapshot.seen = read(&json["seen"]).unwrap_or_default();
    snapshot.kitty = read::<Pile>(&json["kitty"]);
    snapshot.robs = read(&json["robs"]).unwrap_or_default();
    snapshot.bombs_allowed = read(&json["bombs_allowed"]);
    Some(snapshot)
}
