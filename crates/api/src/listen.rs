//! The service as a server of its own.

use std::sync::Arc;
use std::time::Duration;

use axum::response::Redirect;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};
use tokio::time::sleep;

use crate::connection::{IDLE_TIME, Patience, converse};
use crate::refusal::Refusal;
use crate::{Service, page};

const CONNECTION_LIFE: Duration = Duration::from_secs(600);
/// How long the last request of a connection gets, besides its thinking.
const FAREWELL: Duration = Duration::from_secs(15);

impl Service {
    /// The most connections that [`serve`](Self::serve) has open. Others wait to be accepted.
    pub const MAX_CONNECTIONS: usize = 4096;

    /// Serves the routes and `/healthz` until `stop` ends, and then finishes the requests under way.
    pub async fn serve(self, listener: TcpListener, stop: impl Future<Output = ()>) {
        let router = self
            .router()
            .route("/", get(Redirect::temporary(page::PATH)))
            .route("/healthz", get("ok\n"))
            .fallback(async || Refusal::NotFound);
        // A batch may begin a search just as its own time runs out.
        let farewell = FAREWELL.saturating_add(self.max_time.saturating_mul(2));
        let patience = Patience {
            first_request: IDLE_TIME,
            life: CONNECTION_LIFE,
            last_request: farewell,
            farewell,
        };
        let slots = Arc::new(Semaphore::new(Self::MAX_CONNECTIONS));
        let stopping = watch::Sender::new(());
        let accept = async {
            while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
                let Ok((stream, _)) = listener.accept().await else {
                    // Most likely no file descriptor is left, and one will be soon.
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                let router = router.clone();
                let mut stopping = stopping.subscribe();
                tokio::spawn(async move {
                    let stop = async { drop(stopping.changed().await) };
                    converse(stream, router, (), patience, stop).await;
                    drop(slot);
                });
            }
        };
        tokio::select! {
            () = accept => {}
            () = stop => {}
        }
        drop(listener);
        stopping.send_replace(());
        stopping.closed().await;
    }
}
