//! One HTTP connection, as this service and the game server both keep it.

use std::convert::Infallible;
use std::future::pending;
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Request, StatusCode, header};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

/// In bytes.
const LARGEST_HEAD: usize = 32 * 1024;
/// For a request's head to come. Longer than the minute for which load balancers keep an idle
/// connection, so that they are the ones to close it and never send into a closing one.
pub const IDLE_TIME: Duration = Duration::from_secs(75);

/// How long a connection is kept.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For the head of its first request.
    pub first_request: Duration,
    /// After this, its next answer says that it is the last.
    pub life: Duration,
    /// For the request under way once its life is over, so that one that never reads is not kept.
    pub last_request: Duration,
    /// The same when the server stops.
    pub farewell: Duration,
}

/// Answers requests, each with `extension` added, until the connection closes or `stop` ends.
pub async fn converse(
    stream: TcpStream,
    router: Router,
    extension: impl Clone + Send + Sync + 'static,
    patience: Patience,
    stop: impl Future<Output = ()>,
) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let opened = Instant::now();
    let asked = Notify::new();
    let service = service_fn(|mut request: Request<Incoming>| {
        asked.notify_one();
        request.extensions_mut().insert(extension.clone());
        let answer = router.call(request);
        async move {
            let Ok(mut response) = answer.await;
            let is_upgrade = response.status() == StatusCode::SWITCHING_PROTOCOLS;
            if opened.elapsed() >= patience.life && !is_upgrade {
                let close = HeaderValue::from_static("close");
                response.headers_mut().insert(header::CONNECTION, close);
            }
            Ok::<_, Infallible>(response)
        }
    });
    let silence = async {
        if timeout(patience.first_request, asked.notified()).await.is_ok() {
            pending().await
        }
    };
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(IDLE_TIME);
    builder.max_header_size(LARGEST_HEAD).max_buf_size(2 * LARGEST_HEAD);
    let connection = builder.serve_connection(TokioIo::new(stream), service).with_upgrades();
    let mut connection = pin!(connection);
    let grace = tokio::select! {
        // A connection that fails concerns only its client.
        _ = &mut connection => return,
        () = silence => return,
        () = sleep(patience.life + IDLE_TIME) => patience.last_request,
        () = stop => patience.farewell,
    };
    connection.as_mut().graceful_shutdown();
    let _ = timeout(grace, connection).await;
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn an_old_connection_is_closed_with_an_answer_that_says_so_and_not_between_two() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        let patience = Patience {
            first_request: IDLE_TIME,
            life: Duration::ZERO,
            last_request: IDLE_TIME,
            farewell: IDLE_TIME,
        };
        let late_request = async {
            sleep(Duration::from_millis(50)).await;
            client.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
        };
        tokio::join!(converse(stream, Router::new(), (), patience, pending()), late_request);
        let mut answer = String::new();
        client.read_to_string(&mut answer).unwrap();
        assert!(answer.contains("connection: close"), "{answer}");
    }
}
