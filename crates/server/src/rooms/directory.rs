//! Listing rooms and telling them things, whichever servers they are on.

use std::cmp::Reverse;

use dizhu_table::{Input, Player, Summary};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Age, Room, Rooms};
use crate::app::{App, lock};
use crate::clock::{LARGEST_SKEW, date};
use crate::keeper::Mail;

/// A player who makes one more room than this gives up a seat.
const SEATS_PER_PLAYER: usize = 5;
const MOST_LISTED: usize = 100;

/// What each server does among its own rooms.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Errand {
    Lobby,
    Seating { player: String },
    Describe { room: String },
    Update { player: Player },
    Quit { player: String, rooms: Vec<String> },
}

/// A [`Summary`] that can travel between servers.
#[derive(Serialize, Deserialize)]
pub(crate) struct Listing {
    pub summary: Value,
    pub seated: Vec<String>,
    code: String,
    age: Age,
    is_full: bool,
    is_against_bots: bool,
    #[serde(default)]
    is_variant: bool,
}

impl Listing {
    fn of((code, room): (&String, &Room)) -> Self {
        let summary = room.summary.borrow();
        Self {
            summary: json!(*summary),
            seated: summary.seated().to_vec(),
            code: code.clone(),
            age: room.age,
            is_full: !summary.has_free_seat(),
            is_against_bots: summary.is_against_bots(),
            is_variant: !summary.is_classic(),
        }
    }
}

impl Rooms {
    pub(crate) async fn run(&self, errand: &Errand) -> Vec<Listing> {
        let (codes, input) = match errand {
            Errand::Lobby => return self.list(Summary::is_listed),
            Errand::Seating { player } => return self.list(|room| room.seats(player)),
            Errand::Describe { room } => return self.describe(room).into_iter().collect(),
            Errand::Update { player } => {
                let rooms = self.list(|room| room.seats(player.id())).into_iter();
                (rooms.map(|room| room.code).collect(), Input::Update(player.clone()))
            }
            Errand::Quit { player, rooms } => (rooms.clone(), Input::Quit(player.clone())),
        };
        for mailbox in codes.iter().filter_map(|code| self.mailbox(code)) {
            // A room that has just closed has no need to know.
            let _ = mailbox.send(Mail::Input(input.clone())).await;
        }
        Vec::new()
    }

    pub(crate) fn describe(&self, code: &str) -> Option<Listing> {
        lock(&self.by_code).get_key_value(code).map(Listing::of)
    }

    fn list(&self, wanted: impl Fn(&Summary) -> bool) -> Vec<Listing> {
        let by_code = lock(&self.by_code);
        let mut rooms: Vec<_> =
            by_code.iter().filter(|it| wanted(&it.1.summary.borrow())).collect();
        rooms.sort_by_cached_key(|(_, it)| (!it.summary.borrow().has_free_seat(), Reverse(it.age)));
        rooms.into_iter().take(MOST_LISTED).map(Listing::of).collect()
    }
}

impl App {
    pub(crate) async fn lobby(&self, variants: bool) -> Vec<Value> {
        let mut rooms = self.everywhere(Errand::Lobby).await;
        rooms.retain(|room| variants || !room.is_variant);
        rooms.sort_by_key(|room| room.is_full);
        rooms.into_iter().take(MOST_LISTED).map(|room| room.summary).collect()
    }

    pub(crate) async fn seating(&self, player: &str, variants: bool) -> Vec<Value> {
        let rooms = self.everywhere(Errand::Seating { player: player.into() }).await;
        rooms
            .into_iter()
            .filter(|room| variants || !room.is_variant)
            .map(|room| room.summary)
            .collect()
    }

    /// Tells a new name to the rooms where its player has a seat.
    pub(crate) async fn update(&self, player: &Player) {
        self.everywhere(Errand::Update { player: player.clone() }).await;
    }

    /// Gives up the player's seats past the limit, but never the newest. Games against bots go
    /// first, so that a few of them cannot cost somebody their place among friends.
    pub(super) async fn limit_seats(&self, player: &str) {
        let mut rooms = self.everywhere(Errand::Seating { player: player.into() }).await;
        // A room that was made while the clock was ahead must not stay the newest.
        let latest = date() + LARGEST_SKEW;
        rooms.sort_by_key(|room| room.age.0 > latest);
        if let [_newest, others @ ..] = rooms.as_mut_slice() {
            others.sort_by_key(|room| room.is_against_bots);
        }
        let rooms: Vec<_> = rooms.into_iter().skip(SEATS_PER_PLAYER).map(|it| it.code).collect();
        if !rooms.is_empty() {
            self.everywhere(Errand::Quit { player: player.into(), rooms }).await;
        }
    }

    /// Newest first. A room that is changing servers is listed once, if at all.
    async fn everywhere(&self, errand: Errand) -> Vec<Listing> {
        let mut rooms = self.ask_peers(&errand).await;
        rooms.extend(self.rooms.run(&errand).await);
        rooms.sort_by(|one, other| one.code.cmp(&other.code));
        rooms.dedup_by(|one, other| one.code == other.code);
        rooms.sort_by_key(|room| Reverse(room.age));
        rooms
    }
}
