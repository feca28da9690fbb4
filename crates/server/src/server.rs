//! Starting, accepting connections, and stopping.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::routing::get;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::time::{interval, sleep, timeout};

use crate::app::App;
use crate::guard::{Peer, guard};
use crate::limits::Limits;
use crate::pool::Pool;
use crate::rooms::Rooms;
use crate::site::Site;
use crate::store::Store;
use crate::studies::{LONGEST_STUDY, Reviews};
use crate::{Config, StartError, api, assets, socket};

/// How long a client has to send a request's head, and then its body.
pub(crate) const REQUEST_TIME: Duration = Duration::from_secs(10);
/// In bytes.
const LARGEST_HEAD: usize = 32 * 1024;
/// An HTTP connection is retired after this long, so that one that never reads is not kept.
const CONNECTION_LIFE: Duration = Duration::from_secs(120);
/// How long the sockets get to say goodbye.
const FAREWELL: Duration = Duration::from_secs(2);

/// A server that is listening, with its rooms restored.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    engine: Router,
}

impl Server {
    /// Listens, opens or makes the database, and resumes every room in it.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        let proxied = config.public_url.is_some() || !config.trusted_proxies.is_empty();
        if config.seed.is_some() && (proxied || !config.address.ip().is_loopback()) {
            return Err(StartError::SeedInPublic);
        }
        let cannot_listen = |error| StartError::Listen(config.address, error);
        let listener = TcpListener::bind(config.address).await.map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let site = Site::new(address, config.public_url.as_deref())?;
        let engine = config.api.as_ref().map(dizhu_api::Service::new).transpose();
        let engine = engine.map_err(StartError::Api)?.map(|it| it.router()).unwrap_or_default();
        let (store, saved) = Store::open(&config.data).await?;
        let app = Arc::new(App {
            limits: Limits::new(&config),
            config,
            site,
            store,
            rooms: Rooms::default(),
            pool: Pool::new(),
            reviews: Reviews::default(),
            stop: watch::Sender::new(false),
        });
        saved.into_iter().for_each(|(code, state)| app.resume_room(code, &state));
        Ok(Self { app, listener, engine })
    }

    /// The address for a browser on this machine.
    pub fn local_url(&self) -> String {
        self.app.site.local_url()
    }

    /// The addresses for other devices, the likeliest to work first. None on loopback.
    pub fn shared_urls(&self) -> Vec<String> {
        self.app.site.shared_urls()
    }

    /// Serves until `stop` ends, and then tells every client. Games resume at the next start.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        // The engine has guards of its own, since other sites may call it.
        let (app, router) = (&self.app, self.engine.clone().merge(router(&self.app)));
        let (mut stop, mut sweep) = (pin!(stop), interval(Duration::from_secs(60)));
        loop {
            tokio::select! {
                () = &mut stop => break,
                _ = sweep.tick() => app.limits.sweep(),
                accepted = self.listener.accept() => match accepted {
                    Ok((stream, peer)) => {
                        let peer = peer.ip().to_canonical();
                        tokio::spawn(converse(Arc::clone(app), router.clone(), stream, peer));
                    }
                    // Most likely no file descriptor is left, and one will be soon.
                    Err(error) => {
                        tracing::warn!(%error, "cannot accept a connection");
                        sleep(Duration::from_millis(200)).await;
                    }
                },
            }
        }
        app.stop.send_replace(true);
        let all_gone = async {
            while !(app.limits.sockets.all_free() && app.limits.rooms.all_free()) {
                sleep(Duration::from_millis(10)).await;
            }
        };
        let _ = timeout(FAREWELL, all_gone).await;
        app.store.close().await;
    }
}

/// The rooms run from the start, so they must be stopped even if the server never ran.
impl Drop for Server {
    fn drop(&mut self) {
        self.app.stop.send_replace(true);
    }
}

fn router(app: &Arc<App>) -> Router {
    Router::new()
        .nest("/tables/v1", api::routes(app).route("/socket", get(socket::open)))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(app), guard))
        // Outside the guard, since a health check may name any host.
        .route("/healthz", get("ok\n"))
        .with_state(Arc::clone(app))
}

async fn converse(app: Arc<App>, router: Router, stream: TcpStream, peer: IpAddr) {
    let is_proxy = app.config.trusted_proxies.contains(&peer);
    let Ok(_slot) = app.limits.connections.take((!is_proxy).then_some(peer)) else { return };
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(Peer(peer));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(REQUEST_TIME)
        .max_header_size(LARGEST_HEAD);
    builder.max_buf_size(2 * LARGEST_HEAD);
    let mut connection =
        pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    let grace = tokio::select! {
        // A connection that fails concerns only its client.
        _ = &mut connection => return,
        () = sleep(CONNECTION_LIFE) => LONGEST_STUDY + REQUEST_TIME,
        () = app.stopping() => REQUEST_TIME,
    };
    connection.as_mut().graceful_shutdown();
    let _ = timeout(grace, connection).await;
}
