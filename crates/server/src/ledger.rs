//! One room's row in the database, as its keeper writes it.
//!
//! Each call fails with `Storage` if it may be tried again, and with `Moved` if the room is no
//! longer this keeper's.

use dizhu_table::{Refusal, Step};

use crate::store::{Claim, Store};

pub(crate) struct Ledger {
    claim: Claim,
    /// A state that failed to be stored, and yet may have been.
    in_doubt: Option<String>,
}

impl Ledger {
    pub(crate) fn new(claim: Claim) -> Self {
        Self { claim, in_doubt: None }
    }

    pub(crate) fn code(&self) -> &str {
        &self.claim.code
    }

    pub(crate) fn is_in_doubt(&self) -> bool {
        self.in_doubt.is_some()
    }

    pub(crate) async fn write(&mut self, store: &Store, step: &Step) -> Result<(), Refusal> {
        self.settle(store).await?;
        let saved = store.save_room(&self.claim, step.table.save(), step.finished.as_ref()).await;
        self.in_doubt = saved.is_err().then(|| step.table.save());
        saved?.then_some(()).ok_or(Refusal::Moved)
    }

    /// Makes sure that the database has what the keeper has, and that no late write will change it.
    pub(crate) async fn settle(&mut self, store: &Store) -> Result<(), Refusal> {
        if let Some(state) = &self.in_doubt {
            *self = Self::new(store.reclaim(&self.claim, state).await?.ok_or(Refusal::Moved)?);
        }
        Ok(())
    }

    /// Deletes the row. Whoever has just come must look again, to find no room or another server's.
    pub(crate) async fn close(&self, store: &Store) -> Refusal {
        store.close_room(&self.claim).await.map_or_else(Refusal::from, |()| Refusal::Moved)
    }
}
