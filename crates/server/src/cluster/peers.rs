//! Asking other servers about their rooms, and answering them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use super::relay;
use super::wire::{Call, Wire};
use crate::app::{App, lock};
use crate::clock::once_a_second;
use crate::limits::REQUEST_TIME;
use crate::rooms::{Errand, Listing};
use crate::server::accept;
use crate::store::Identity;

/// A list goes out without the rooms of a server that takes longer.
const PATIENCE: Duration = Duration::from_secs(2);

/// `None` if it does not answer.
pub(super) async fn ask(server: &Identity, errand: &Errand) -> Option<Vec<Listing>> {
    static WARNED: AtomicU64 = AtomicU64::new(0);
    let call = Call::Errand(errand.clone());
    let answer =
        timeout(PATIENCE, async { Wire::dial(server, &call).await?.receive().await }).await;
    let answer = answer.unwrap_or_else(|late| Err(late.into()));
    if let Some(error) = answer.as_ref().err().filter(|_| once_a_second(&WARNED)) {
        let (address, cause) = (&server.address, error.kind());
        tracing::warn!(server = server.id, address, %cause, "cannot reach a server at its peer address");
    }
    answer.ok()
}

impl App {
    pub(crate) async fn ask_peers(&self, errand: &Errand) -> Vec<Listing> {
        if !self.store.is_shared() {
            return Vec::new();
        }
        let mut servers = self.store.servers().await.map_err(|it| it.report()).unwrap_or_default();
        servers.retain(|server| server.id != self.cluster.id());
        let answers = join_all(servers.iter().map(|server| ask(server, errand))).await;
        answers.into_iter().flatten().flatten().collect()
    }
}

/// Runs until it is dropped.
pub(crate) async fn serve_peers(app: Arc<App>, listener: TcpListener) {
    loop {
        let (stream, _) = accept(&listener).await;
        // A call that fails concerns only its caller.
        tokio::spawn(answer(Arc::clone(&app), stream));
    }
}

async fn answer(app: Arc<App>, stream: TcpStream) -> io::Result<()> {
    let Ok(_slot) = app.limits.peers.take(None) else { return Ok(()) };
    let secret = lock(&app.cluster.identity).secret.clone();
    let (mut wire, call) = timeout(REQUEST_TIME, Wire::answer(stream, &secret)).await??;
    match call {
        Call::Errand(errand) => {
            if let Errand::Describe { room } = &errand {
                // After a failure, a room may be this server's in the database and not be running.
                app.adopt(room).await.map_err(io::Error::other)?;
            }
            wire.send(&app.rooms.run(&errand).await).await
        }
        Call::Relay(room) => relay::serve(&app, wire, &room).await,
    }
}
