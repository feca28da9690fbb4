//! Three people who play hand after hand through any fault, and remember all that they were told.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::process::{Guest, Server, text};
use crate::socket::{Socket, is_my_turn, is_won};

pub(crate) struct Regulars {
    room: String,
    guests: [Guest; 3],
    /// By game id, the moves that a server has announced.
    histories: BTreeMap<String, Vec<Value>>,
    /// The game in play, and the move that was sent and not yet answered.
    playing: Option<String>,
    in_flight: Option<Value>,
    won: Vec<String>,
}

impl Regulars {
    pub(crate) fn gather(server: &Server) -> Self {
        let guests = ["Ann", "小明", "Cat"].map(|name| server.guest(name));
        let room = server.room(&guests[0], json!({"settings": {"clock": 0}}));
        let (histories, won) = Default::default();
        Self { room, guests, histories, playing: None, in_flight: None, won }
    }

    pub(crate) fn moves(&self) -> usize {
        self.histories.values().map(Vec::len).sum()
    }

    /// Each player goes to one of `servers`. They play until `go_on` says otherwise, or else, with
    /// `None`, until a socket fails.
    pub(crate) fn play(
        &mut self,
        servers: [SocketAddr; 3],
        mut go_on: impl FnMut(&Self) -> bool,
    ) -> Option<()> {
        let join = |seat: usize| Socket::try_join(servers[seat], &self.guests[seat], &self.room);
        let mut sockets = [join(0)?, join(1)?, join(2)?];
        loop {
            let check = json!({"type": "check", "cards": []});
            sockets.iter_mut().try_for_each(|socket| socket.try_ask(check.clone()).map(drop))?;
            // The last to ask has the latest state.
            self.witness(&sockets[2].state);
            if !go_on(self) {
                return Some(());
            }
            if self.playing.is_none() {
                let ready = json!({"type": "ready", "ready": true});
                sockets
                    .iter_mut()
                    .try_for_each(|socket| socket.try_ask(ready.clone()).map(drop))?;
            } else if let Some(mover) = sockets.iter_mut().find(|it| is_my_turn(&it.state)) {
                let act = mover.boldest_act();
                self.in_flight = Some(act["action"].clone());
                let answer = mover.try_ask(act);
                self.witness(&mover.state);
                (answer?["type"] == "ok").then_some(())?;
                assert_eq!(self.in_flight, None, "a move was acknowledged and not announced");
            }
        }
    }

    /// A state must have every move that was announced before, and no other but the one in flight.
    fn witness(&mut self, state: &Value) {
        let Some(id) = state["game"]["id"].as_str() else {
            return assert!(self.histories.is_empty(), "a game was lost");
        };
        assert!(self.playing.as_ref().is_none_or(|playing| playing == id), "a game was lost");
        let history = state["game"]["history"].as_array().unwrap();
        let known = self.histories.entry(id.into()).or_default();
        assert!(history.starts_with(known), "{history:?} has lost some of {known:?}");
        match &history[known.len()..] {
            [] => {}
            [new] => assert_eq!(Some(&new["action"]), self.in_flight.take().as_ref()),
            more => panic!("nobody made the moves {more:?}"),
        }
        known.clone_from(history);
        self.playing = (!is_won(state)).then(|| id.into());
        if is_won(state) && !self.won.iter().any(|won| won == id) {
            self.won.push(id.into());
        }
    }

    /// Finishes the hand, and checks that each game was kept as it was played and counted once.
    pub(crate) fn audit(mut self, server: &Server) -> usize {
        let is_unfinished = |it: &Self| it.playing.is_some() || it.won.is_empty();
        self.play([server.address; 3], is_unfinished).expect("the server is sound");
        let mut scores = [0; 3];
        for id in &self.won {
            let replay = server.get(&format!("/games/{id}/replay"), &self.guests[0]);
            assert_eq!(replay["history"].as_array(), Some(&self.histories[id]));
            for (seat, score) in scores.iter_mut().enumerate() {
                *score += replay["scores"][seat].as_i64().unwrap();
            }
        }
        for (guest, score) in self.guests.iter().zip(scores) {
            let me = server.get("/me", guest);
            assert_eq!(
                json!([me["stats"]["games"], me["stats"]["score"]]),
                json!([self.won.len(), score])
            );
            assert_eq!(text(&me["rooms"][0]["code"]), self.room);
        }
        self.won.len()
    }
}
