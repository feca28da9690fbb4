//! The rooms that this server keeps: opening them, and resuming them from the database.

mod directory;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use dizhu_table::{Millis, NewRoom, Player, Refusal, Summary, Table};
use tokio::sync::{mpsc, oneshot, watch};

pub(crate) use self::directory::{Errand, Listing};
use crate::app::{App, lock};
use crate::clock::{LARGEST_SKEW, date, now};
use crate::keeper::{Keeper, Mail, Mailbox};
use crate::ledger::{Ledger, state_of, vacated_in};
use crate::limits::Slot;
use crate::secrets::{ROOM_CODE, random_code};
use crate::store::StoredRoom;

/// When a room was made, and how many this server had kept before it.
type Age = (Millis, u64);

/// The way to one room's [`Keeper`].
struct Room {
    age: Age,
    mail: Mailbox,
    summary: watch::Receiver<Summary>,
    /// Dropping this tells the keeper to go.
    _tenure: oneshot::Sender<()>,
}

#[derive(Default)]
pub(crate) struct Rooms {
    by_code: Mutex<HashMap<String, Room>>,
    kept: AtomicU64,
}

impl Rooms {
    pub(crate) fn mailbox(&self, code: &str) -> Option<Mailbox> {
        lock(&self.by_code).get(code).map(|room| room.mail.clone())
    }

    /// Unless a later keeper than this `number` has the room.
    pub(crate) fn forget(&self, code: &str, number: u64) {
        let mut by_code = lock(&self.by_code);
        if by_code.get(code).is_some_and(|room| room.age.1 == number) {
            by_code.remove(code);
        }
    }

    /// Each keeper finishes the step that it is taking, and tells its clients to come back.
    pub(crate) fn give_up_all(&self) {
        lock(&self.by_code).clear();
    }
}

impl App {
    /// Returns the new room's code.
    pub(crate) async fn open_room(
        self: Arc<Self>,
        host: Player,
        request: NewRoom,
        address: IpAddr,
    ) -> Result<String, Refusal> {
        let id = host.id().to_owned();
        let code = random_code::<ROOM_CODE>();
        let created = date();
        let table = Table::new(code.clone(), host, request, self.bot_pause(), now())?;
        let slot = self.limits.rooms.take(Some(address))?;
        let server = self.cluster.id();
        let state = state_of(&table, Some(created));
        let claim = self.store.add_room(&code, &server, created, state).await?;
        tracing::info!(room = code, player = id, %address, "room opened");
        // If the lease was lost meanwhile, so was the room: its first visitor resumes it.
        if server == self.cluster.id() && self.rooms.mailbox(&code).is_none() {
            self.keep(Ledger::new(claim, Some(created)), created, table, slot);
        }
        // Only now, so that of several rooms that are made at once, the last to open sees them all.
        self.limit_seats(&id).await;
        Ok(code)
    }

    /// Even past the limit on rooms. One that cannot be read stays in the database, and the others
    /// go on without it.
    pub(crate) fn resume_room(self: &Arc<Self>, StoredRoom { claim, created, state }: StoredRoom) {
        match Table::restore_with_variants(&state, self.bot_pause(), now()) {
            Ok(mut table) => {
                let vacated = vacated_in(&state).filter(|it| *it <= date() + LARGEST_SKEW);
                if let Some(vacated) = vacated {
                    let empty_for = date().saturating_sub(vacated);
                    table.set_last_visit(now().saturating_sub(empty_for));
                }
                self.metrics.rooms_resumed.inc();
                self.keep(Ledger::new(claim, vacated), created, table, self.limits.rooms.insist());
            }
            // The error itself could quote a hand.
            Err(it) => {
                tracing::error!(room = claim.code, column = it.column(), "cannot resume a room")
            }
        }
    }

    fn keep(self: &Arc<Self>, ledger: Ledger, created: Millis, table: Table, slot: Slot) {
        let number = self.rooms.kept.fetch_add(1, Ordering::Relaxed);
        let (mail, inbox) = mpsc::channel(Mail::MOST_WAITING);
        let (publish, summary) = watch::channel(table.summary());
        let (_tenure, dismissal) = oneshot::channel();
        let room = Room { age: (created, number), mail, summary, _tenure };
        lock(&self.rooms.by_code).insert(ledger.code().into(), room);
        if self.is_stopping() {
            self.rooms.forget(ledger.code(), number);
        }
        let keeper = Keeper::new(Arc::clone(self), ledger, number, table, publish, slot);
        tokio::spawn(keeper.run(inbox, dismissal));
    }
}
