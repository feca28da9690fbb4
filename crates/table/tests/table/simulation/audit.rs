//! What must hold after every step, checked from what the clients are sent.

use std::collections::{BTreeMap, BTreeSet};

use dizhu_table::{Events, Finished, Table};
use serde_json::Value;

pub(super) fn state(table: &Table, viewer: &str) -> Value {
    serde_json::from_str(&table.state(viewer, 1, &Events::default(), true, 0)).unwrap()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn cards(list: &Value) -> impl Iterator<Item = u64> {
    items(list).iter().map(|card| card.as_u64().unwrap())
}

#[derive(Default)]
pub(super) struct Audit {
    /// Each game's actions, as they were last stored.
    histories: BTreeMap<String, Vec<Value>>,
    /// The games that somebody was seen to win.
    won: BTreeSet<String>,
    settled: BTreeSet<String>,
    turns_taken: BTreeSet<u64>,
}

impl Audit {
    pub(super) fn note_action(&mut self, turn: u64) {
        assert!(self.turns_taken.insert(turn), "turn {turn} was played twice");
    }

    pub(super) fn note_settlement(&mut self, game: &Finished) {
        assert!(self.settled.insert(game.id().into()), "{} was settled twice", game.id());
        let summary = serde_json::to_value(game).unwrap();
        let scores = items(&summary["seats"]).iter().map(|seat| seat["score"].as_i64().unwrap());
        assert!(scores.clone().all(|score| score != 0) && scores.sum::<i64>() == 0, "{summary}");
    }

    pub(super) fn check(&mut self, table: &Table) {
        let public = state(table, "nobody");
        let game = &public["game"];
        let Some(id) = game["id"].as_str() else { return };
        let history = items(&game["history"]);
        let before = self.histories.insert(id.into(), history.to_vec()).unwrap_or_default();
        assert!(history.starts_with(&before), "a stored action was lost or changed");
        if game["result"]["winner"].is_string() {
            self.won.insert(id.into());
        }
        assert_eq!(self.won, self.settled);
        assert_eq!(public["room"]["hands"], self.settled.len());
        check_cards(table, &public);
    }

    /// Every game that was dealt has ended, by a win or with three passes.
    pub(super) fn check_all_ended(&self) {
        for (id, history) in self.histories.iter().filter(|(id, _)| !self.settled.contains(*id)) {
            let is_pass = |event: &Value| event["action"]["bid"] == 0;
            assert!(history.len() == 3 && history.iter().all(is_pass), "{id} never ended");
        }
    }
}

/// No card is in two places, and the cards held, played and in the kitty are the whole deck.
fn check_cards(table: &Table, public: &Value) {
    let game = &public["game"];
    let plays = items(&game["history"]).iter().flat_map(|event| cards(&event["action"]["cards"]));
    let mut placed: Vec<_> = plays.collect();
    let mut unplaced = if game["landlord"].is_null() { 3 } else { 0 };
    for (seat, chair) in items(&game["seats"]).iter().zip(items(&public["room"]["seats"])) {
        let count = seat["count"].as_u64().unwrap() as usize;
        let hand = match chair["player"]["id"].as_str() {
            Some(id) if game["phase"] != "over" => state(table, id)["me"]["cards"].take(),
            _ => seat["cards"].clone(),
        };
        match hand.as_array() {
            Some(hand) => assert_eq!(hand.len(), count),
            None => unplaced += count,
        }
        placed.extend(cards(&hand));
    }
    assert_eq!(placed.iter().collect::<BTreeSet<_>>().len(), placed.len(), "a card is there twice");
    assert_eq!(placed.len() + unplaced, 54);
}
