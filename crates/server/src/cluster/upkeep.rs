//! Following what others have done to the database: servers that have gone, and the operator.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::BEAT;
use crate::app::App;
use crate::store::Fault;

/// Long enough for every room to have had a server that knew of a removal.
const REMOVAL_KEPT: Duration = Duration::from_secs(60);

/// Runs until it is dropped.
pub(crate) async fn keep_up(app: Arc<App>) {
    let mut first_seen = HashMap::new();
    loop {
        follow_removals(&app, &mut first_seen).await.unwrap_or_else(Fault::report);
        sleep(BEAT).await;
        app.adopt_orphans().await.map(drop).unwrap_or_else(Fault::report);
        app.store.flush().await.unwrap_or_else(Fault::report);
    }
}

async fn follow_removals(
    app: &App,
    first_seen: &mut HashMap<String, Instant>,
) -> Result<(), Fault> {
    let removed: HashSet<_> = app.store.removals().await?.into_iter().collect();
    first_seen.retain(|id, _| removed.contains(id));
    app.removed.send_if_modified(|known| {
        let is_news = !removed.is_subset(known);
        known.clone_from(&removed);
        is_news
    });
    for id in removed {
        if first_seen.entry(id.clone()).or_insert_with(Instant::now).elapsed() > REMOVAL_KEPT {
            app.store.forget_removal(&id).await?;
        }
    }
    Ok(())
}
