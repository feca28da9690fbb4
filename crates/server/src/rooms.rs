//! The open rooms: making, finding and listing them.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use dizhu_table::{Input, NewRoom, Player, Refusal, Summary, Table};
use tokio::sync::{mpsc, watch};

use crate::app::{App, lock};
use crate::clock::now;
use crate::keeper::{Keeper, Mail};
use crate::limits::Slot;
use crate::secrets::{ROOM_CODE, random_code, read_code};

/// A player who makes one more room than this gives up a seat.
const SEATS_PER_PLAYER: usize = 5;
const MOST_LISTED: usize = 100;
const MAIL_WAITING: usize = 64;

/// The way to one room's [`Keeper`].
#[derive(Clone)]
pub(crate) struct Room {
    /// Rises in the order that rooms were opened.
    number: u64,
    pub mail: mpsc::Sender<Mail>,
    pub summary: watch::Receiver<Summary>,
}

#[derive(Default)]
pub(crate) struct Rooms {
    by_code: Mutex<HashMap<String, Room>>,
    opened: AtomicU64,
}

impl Rooms {
    /// `code` is as it was typed.
    pub(crate) fn find(&self, code: &str) -> Result<Room, Refusal> {
        lock(&self.by_code).get(&read_code(code)).cloned().ok_or(Refusal::NoRoom)
    }

    pub(crate) fn forget(&self, code: &str) {
        lock(&self.by_code).remove(code);
    }

    /// Newest first.
    fn matching(&self, wanted: impl Fn(&Summary) -> bool) -> Vec<Room> {
        let by_code = lock(&self.by_code);
        let mut rooms: Vec<_> =
            by_code.values().filter(|room| wanted(&room.summary.borrow())).cloned().collect();
        rooms.sort_by_key(|room| std::cmp::Reverse(room.number));
        rooms
    }

    pub(crate) fn lobby(&self) -> Vec<Summary> {
        let mut rooms = summaries(&self.matching(Summary::is_listed));
        rooms.sort_by_key(|room| !room.has_free_seat());
        rooms.truncate(MOST_LISTED);
        rooms
    }

    pub(crate) fn seating(&self, player: &str) -> Vec<Summary> {
        summaries(&self.matching(|room| room.seats(player)))
    }

    /// Tells a new name to the rooms where its player has a seat.
    pub(crate) async fn update(&self, player: &Player) {
        tell(&self.matching(|room| room.seats(player.id())), Input::Update(player.clone())).await;
    }

    /// Leaves the player room for one more seat. Games against bots go first, so that a few of
    /// them cannot cost somebody their place among friends.
    async fn make_way(&self, player: &str) {
        let mut rooms = self.matching(|room| room.seats(player));
        rooms.sort_by_cached_key(|room| room.summary.borrow().is_against_bots());
        tell(rooms.get(SEATS_PER_PLAYER - 1..).unwrap_or(&[]), Input::Quit(player.into())).await;
    }
}

async fn tell(rooms: &[Room], input: Input) {
    for room in rooms {
        // A room that has just closed has no need to know.
        let _ = room.mail.send(Mail::Input(input.clone())).await;
    }
}

fn summaries(rooms: &[Room]) -> Vec<Summary> {
    rooms.iter().map(|room| room.summary.borrow().clone()).collect()
}

impl App {
    /// Returns the new room's code.
    pub(crate) async fn open_room(
        self: Arc<Self>,
        host: Player,
        request: NewRoom,
        address: IpAddr,
    ) -> Result<String, Refusal> {
        let (id, code) = (host.id().to_owned(), random_code::<ROOM_CODE>());
        let table = Table::new(code.clone(), host, request, self.bot_pause(), now())?;
        let slot = self.limits.rooms.take(Some(address))?;
        self.store.add_room(&code, &table).await?;
        self.rooms.make_way(&id).await;
        self.keep(code.clone(), table, slot);
        Ok(code)
    }

    /// A room that cannot be read stays in the database, and the others go on without it.
    pub(crate) fn resume_room(self: &Arc<Self>, code: String, saved: &str) {
        match Table::restore(saved, self.bot_pause(), now()) {
            Ok(table) => self.keep(code, table, self.limits.rooms.insist()),
            // The error itself could quote a hand.
            Err(error) => tracing::error!(code, column = error.column(), "cannot resume a room"),
        }
    }

    fn keep(self: &Arc<Self>, code: String, table: Table, slot: Slot) {
        let number = self.rooms.opened.fetch_add(1, Ordering::Relaxed);
        let (mail, inbox) = mpsc::channel(MAIL_WAITING);
        let (publish, summary) = watch::channel(table.summary());
        lock(&self.rooms.by_code).insert(code.clone(), Room { number, mail, summary });
        let keeper = Keeper::new(Arc::clone(self), code, number, table, publish, slot);
        tokio::spawn(keeper.run(inbox));
    }
}
