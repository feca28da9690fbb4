//! The service as a server of its own.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::response::Redirect;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use crate::refusal::Refusal;
use crate::{Service, page};

/// In bytes.
const LARGEST_HEAD: usize = 32 * 1024;
/// For a request's head to come. Longer than the minute for which load balancers keep an idle
/// connection, so that they are the ones to close it and never send into a closing one.
const IDLE_TIME: Duration = Duration::from_secs(75);
/// A connection is retired after this long, so that one that never reads is not kept.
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
        let slots = Arc::new(Semaphore::new(Self::MAX_CONNECTIONS));
        let stopping = watch::Sender::new(());
        let accept = async {
            while let Ok(slot) = Arc::clone(&slots).acquire_owned().await {
                let Ok((stream, _)) = listener.accept().await else {
                    // Most likely no file descriptor is left, and one will be soon.
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                let conversation = converse(router.clone(), stream, stopping.subscribe(), farewell);
                tokio::spawn(async move { (conversation.await, slot) });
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

async fn converse(
    router: Router,
    stream: TcpStream,
    mut stopping: watch::Receiver<()>,
    farewell: Duration,
) {
    let _ = stream.set_nodelay(true);
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME);
    builder.max_header_size(LARGEST_HEAD).max_buf_size(2 * LARGEST_HEAD);
    let service = TowerToHyperService::new(router);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        // A connection that fails concerns only its client.
        _ = &mut connection => return,
        () = sleep(CONNECTION_LIFE) => {}
        _ = stopping.changed() => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(farewell, connection).await;
}
