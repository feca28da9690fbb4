//! Renewing this server's lease, and ending those of servers that have fallen silent.

use std::sync::Arc;

use tokio::time::{Instant, sleep};

use super::{BEAT, fresh_identity};
use crate::app::{App, lock};
use crate::store::{Fault, LEASE};

/// Runs until it is dropped.
pub(crate) async fn hold_lease(app: Arc<App>) {
    let mut steady_since = Instant::now();
    loop {
        sleep(BEAT).await;
        // Nobody can end a lease on SQLite, so there it is written only to see if writing works.
        if !app.store.is_shared() && !app.store.is_failing() {
            continue;
        }
        let asked = Instant::now();
        if let Err(fault) = renew(&app).await {
            fault.report();
            // The others may have taken its rooms by now, and its players should go to them.
            if app.cluster.size() > 1 && !app.is_sure_of_lease() {
                app.rooms.give_up_all();
            }
            continue;
        }
        // If this server could not reach the database, the others may not have either. They get a
        // whole lease to show that they are alive.
        let renewed = std::mem::replace(&mut *lock(&app.cluster.renewed), asked);
        if renewed.elapsed() > LEASE * 3 / 4 {
            steady_since = Instant::now();
        }
        if app.store.is_shared() {
            take_roll(&app, steady_since.elapsed() >= LEASE).await.unwrap_or_else(Fault::report);
        }
    }
}

async fn renew(app: &App) -> Result<(), Fault> {
    if app.store.renew_lease(&app.cluster.id()).await? {
        return Ok(());
    }
    tracing::warn!(server = app.cluster.id(), "this server lost its lease, and its rooms with it");
    app.metrics.leases_lost.inc();
    let identity = fresh_identity(lock(&app.cluster.identity).address.clone());
    {
        // A claim that was made under the old lease must not start its room after this.
        let _claiming = app.cluster.claiming.lock().await;
        lock(&app.cluster.identity).clone_from(&identity);
        app.rooms.give_up_all();
    }
    app.store.take_lease(&identity).await
}

async fn take_roll(app: &App, may_judge: bool) -> Result<(), Fault> {
    if may_judge {
        for server in app.store.end_lapsed_leases().await? {
            tracing::warn!(server, "a server has fallen silent, and its rooms are taken over");
        }
    }
    let ids = app.store.lessees().await?;
    if *app.cluster.members.borrow() != ids {
        app.cluster.members.send_replace(ids);
    }
    Ok(())
}
