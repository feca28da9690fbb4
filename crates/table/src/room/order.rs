//! Whom the host has shut out, silenced or sent from a seat. Players go by their ids.

use serde::{Deserialize, Serialize};

use crate::{Player, Refusal};

/// The length of each list. Past it, the entry that is oldest is forgotten.
const REMEMBERED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Order {
    /// While the room is locked, those who may still come in.
    pub admitted: Option<Vec<String>>,
    /// With their names, for the host to choose whom to let back.
    pub banned: Vec<Player>,
    pub muted: Vec<String>,
    /// Those who may not sit until the next deal.
    pub unseated: Vec<String>,
}

impl Order {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn is_banned(&self, id: &str) -> bool {
        self.banned.iter().any(|player| player.id == id)
    }

    pub(crate) fn may_enter(&self, id: &str) -> Result<(), Refusal> {
        if self.is_banned(id) {
            return Err(Refusal::Banned);
        }
        match &self.admitted {
            Some(admitted) if !lists(admitted, id) => Err(Refusal::Locked),
            _ => Ok(()),
        }
    }

    pub(crate) fn may_sit(&self, id: &str) -> Result<(), Refusal> {
        if lists(&self.unseated, id) { Err(Refusal::Unseated) } else { Ok(()) }
    }

    pub(crate) fn may_speak(&self, id: &str) -> Result<(), Refusal> {
        if lists(&self.muted, id) { Err(Refusal::Muted) } else { Ok(()) }
    }

    pub(crate) fn unseat(&mut self, id: &str) {
        remember(&mut self.unseated, id.into());
    }

    pub(crate) fn mute(&mut self, id: &str, on: bool) {
        self.muted.retain(|muted| muted != id);
        if on {
            remember(&mut self.muted, id.into());
        }
    }

    pub(crate) fn remove(&mut self, player: &Player, ban: bool) {
        self.unseat(&player.id);
        if let Some(admitted) = &mut self.admitted {
            admitted.retain(|id| *id != player.id);
        }
        if ban && !self.is_banned(&player.id) {
            remember(&mut self.banned, player.clone());
        }
    }

    /// Lifts a ban, and the wait for a seat.
    pub(crate) fn pardon(&mut self, id: &str) {
        self.banned.retain(|player| player.id != id);
        self.unseated.retain(|unseated| unseated != id);
    }
}

fn lists(ids: &[String], id: &str) -> bool {
    ids.iter().any(|listed| listed == id)
}

fn remember<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    list.retain(|listed| *listed != entry);
    list.push(entry);
    if list.len() > REMEMBERED {
        list.remove(0);
    }
}
