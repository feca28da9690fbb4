//! One table, its database, its people and the messages between them.

use std::collections::{BTreeMap, VecDeque};

use dizhu_rules::Deal;
use dizhu_table::{Input, Millis, Refusal, Shuffle, Table, Wanted};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::audit::{Audit, state};
use crate::sitting::{PAUSE, player};

const CROWD: [&str; 4] = ["ann", "bob", "cat", "dan"];
const DAY: Millis = 24 * 3_600_000;
/// Far more steps than a table needs to finish a hand and close.
const PATIENCE: usize = 2000;

pub(super) struct World {
    rng: Xoshiro256PlusPlus,
    now: Millis,
    table: Table,
    stored: String,
    /// Those who are connected, each with the last state that reached them.
    screens: BTreeMap<&'static str, Value>,
    /// Commands and bots' decisions on their way to the table, each with the turn that it takes.
    in_flight: VecDeque<(Input, Option<u64>)>,
    audit: Audit,
    /// The faults and milestones so far, to show that the simulation reaches them.
    pub seen: Vec<&'static str>,
}

impl World {
    pub(super) fn new(seed: u64, preset: &str) -> Self {
        let request = serde_json::from_value(json!({"settings": {"rules": preset, "clock": 10}}));
        let table = Table::new("CODE".into(), player("ann"), request.unwrap(), PAUSE, 0).unwrap();
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            now: 0,
            stored: table.save(),
            table,
            screens: BTreeMap::new(),
            in_flight: VecDeque::new(),
            audit: Audit::default(),
            seen: Vec::new(),
        }
    }

    pub(super) fn step(&mut self) {
        let id = *CROWD.choose(&mut self.rng).unwrap();
        while self.in_flight.len() > self.rng.random_range(0..4) {
            self.deliver();
        }
        match self.rng.random_range(0..200) {
            0 => self.restart(),
            1..3 => self.now += self.rng.random_range(0..40_000),
            3..70 => drop(self.serve(2 * PAUSE)),
            _ if !self.screens.contains_key(id) => {
                let sit = self.rng.random();
                self.screens.insert(id, Value::Null);
                if self.apply(Input::Arrive { player: player(id), sit }).is_err() {
                    self.screens.remove(id);
                }
            }
            70..73 => self.depart(id),
            _ => self.send(id),
        }
    }

    /// Everybody goes home, and the table must finish its hand and close by itself.
    pub(super) fn wind_down(&mut self) {
        let here: Vec<_> = self.screens.keys().copied().collect();
        here.into_iter().for_each(|id| self.depart(id));
        for _ in 0..PATIENCE {
            self.deliver();
            if self.serve(DAY) {
                return self.audit.check_all_ended();
            }
        }
        panic!("the table is stuck: {}", state(&self.table, "nobody"));
    }

    /// Gives the table one thing that it wants, waiting up to `wait`. True if that is to close.
    fn serve(&mut self, wait: Millis) -> bool {
        match self.table.wanted(self.now) {
            Wanted::Deal => {
                let [id, deal, seed]: [u64; 3] = self.rng.random();
                let shuffle = Shuffle::new(id.to_string(), Deal::from_seed(deal), seed);
                let _ = self.apply(Input::Deal(shuffle));
            }
            Wanted::Decision(question) => {
                let decision = match self.fault("bot failed", 20) {
                    true => question.fallback(),
                    false => question.decide(),
                };
                self.in_flight.push_back((Input::Decision(decision), None));
            }
            Wanted::Tick(at) => {
                self.now = at.clamp(self.now, self.now + wait);
                let ticked = self.apply(Input::Tick);
                assert!(matches!(ticked, Ok(()) | Err(Refusal::Storage)), "{ticked:?}");
            }
            Wanted::Close => return true,
            _ => assert!(state(&self.table, "nobody")["game"]["turn"].is_null(), "a hand is stuck"),
        }
        false
    }

    /// A person acts on what their screen shows, which may be out of date.
    fn send(&mut self, id: &'static str) {
        let (screen, rng) = (&self.screens[id], &mut self.rng);
        let action = screen["me"]["actions"].as_array().and_then(|actions| actions.choose(rng));
        let (turn, seat) = (&screen["game"]["turn"]["number"], rng.random_range(0..3));
        let command = match (action, rng.random_range(0..40)) {
            (Some(action), _) => json!({"type": "act", "turn": turn, "action": action}),
            (_, 0) => json!({"type": "stand"}),
            (_, 1) => json!({"type": "clear", "seat": seat}),
            (_, 2..8) => json!({"type": "sit", "seat": seat}),
            (_, 8..14) => json!({"type": "bot", "seat": seat, "level": "random"}),
            (_, 20) => json!({"type": "remove", "player": CROWD.choose(rng)}),
            (_, 21 | 23..28) => json!({"type": "pardon", "player": CROWD.choose(rng)}),
            (_, 22) => json!({"type": "configure", "settings": {"hands": rng.random_range(0..3)}}),
            (_, 14..20) => json!({"type": "autoplay", "on": rng.random::<bool>()}),
            _ => json!({"type": "ready", "ready": true}),
        };
        let turn = command["turn"].as_u64();
        let command = serde_json::from_value(command).unwrap();
        self.in_flight.push_back((Input::Command(id.into(), command), turn));
    }

    fn deliver(&mut self) {
        let overtakes = self.in_flight.len() > 1 && self.fault("reordered", 4);
        let place = if overtakes { self.rng.random_range(1..self.in_flight.len()) } else { 0 };
        let Some((input, turn)) = self.in_flight.remove(place) else { return };
        if self.fault("dropped", 15) {
            return;
        }
        if self.fault("doubled", 10) {
            self.in_flight.push_back((input.clone(), turn));
        }
        match (self.apply(input), turn) {
            (Ok(()), Some(turn)) => {
                self.audit.note_action(turn);
                self.seen.push("acted");
            }
            (Err(Refusal::Stale), Some(_)) => self.seen.push("stale"),
            // An action that the table offered is legal for as long as its turn lasts.
            (Err(refusal), Some(_)) => assert_ne!(refusal.code(), "illegal_play"),
            _ => {}
        }
    }

    /// Steps, stores and announces as the server does, and may fail between any two of those.
    fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        let step = self.table.step(input, self.now)?;
        assert_eq!(step.must_store, step.table.save() != self.stored);
        if step.must_store && self.fault("unstored", 25) {
            return Err(Refusal::Storage);
        }
        (self.stored, self.table) = (step.table.save(), step.table);
        if let Some(game) = &step.finished {
            assert!(step.must_store);
            self.audit.note_settlement(game);
            self.seen.push("settled");
        }
        if step.must_store {
            self.audit.check(&self.table);
        }
        if step.must_store && self.fault("unannounced", 80) {
            self.restart();
        } else if let Some(news) = step.news {
            if self.table.state("nobody", 1, &news, false, self.now).contains(r#""type":"timeout""#)
            {
                self.seen.push("timeout");
            }
            for (id, screen) in &mut self.screens {
                if self.rng.random_ratio(9, 10) {
                    *screen = state(&self.table, id);
                }
            }
        }
        Ok(())
    }

    fn depart(&mut self, id: &'static str) {
        self.screens.remove(id);
        self.apply(Input::Depart(id.into())).unwrap();
    }

    /// Messages in flight survive, as those of a client that sends them again would.
    fn restart(&mut self) {
        let hands = |table: &Table| CROWD.map(|id| state(table, id)["me"]["cards"].take());
        let restored = Table::restore(&self.stored, PAUSE, self.now).unwrap();
        assert_eq!(hands(&restored), hands(&self.table));
        self.table = restored;
        self.screens.clear();
        self.audit.check(&self.table);
        self.seen.push("restart");
    }

    fn fault(&mut self, name: &'static str, one_in: u32) -> bool {
        let strikes = self.rng.random_ratio(1, one_in);
        self.seen.extend(strikes.then_some(name));
        strikes
    }
}
