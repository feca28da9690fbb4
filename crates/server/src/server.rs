//! Starting, accepting connections, and stopping.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use axum::{Router, middleware};
use dizhu_api::connection::{self, IDLE_TIME, Patience};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{interval, sleep, timeout};

use crate::app::App;
use crate::cluster::{Cluster, hold_lease, keep_up, serve_peers};
use crate::guard::{Peer, guard};
use crate::limits::{Limits, REQUEST_TIME, Slots};
use crate::metrics::{Metrics, scrape};
use crate::pool::Pool;
use crate::rooms::Rooms;
use crate::site::Site;
use crate::store::{Fault, Store};
use crate::studies::{LONGEST_STUDY, Reviews};
use crate::{Config, StartError, api, assets, socket};

const CONNECTION_LIFE: Duration = Duration::from_secs(120);
/// For each of the three stages of stopping: the rooms, the lease and the clients.
const FAREWELL: Duration = Duration::from_secs(3);

/// A server that is listening, with its rooms restored.
pub struct Server {
    app: Arc<App>,
    listener: TcpListener,
    engine: Router,
    metrics_address: Option<SocketAddr>,
    /// What goes on beside the clients, until this is dropped.
    chores: JoinSet<()>,
    _stopper: Stopper,
}

/// The rooms run from the start, so they must be stopped even if the server never ran.
struct Stopper(Arc<App>);

impl Drop for Stopper {
    fn drop(&mut self) {
        self.0.stop.send_replace(true);
        self.0.rooms.give_up_all();
    }
}

impl Server {
    /// Listens, opens or makes the database, and resumes the rooms that no other server has.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        let proxied = config.public_url.is_some()
            || !config.trusted_proxies.is_empty()
            || !config.trusted_networks.is_empty();
        if config.seed.is_some() && (proxied || !config.address.ip().is_loopback()) {
            return Err(StartError::SeedInPublic);
        }
        if config.peer_address.ip().is_unspecified() {
            return Err(StartError::PeerAddress(config.peer_address));
        }
        if config.trusted_proxies.iter().any(IpAddr::is_unspecified) {
            tracing::warn!(
                "no proxy calls from 0.0.0.0 or from ::, so give its address or network"
            );
        }
        let (listener, address) = listen(config.address).await?;
        let peers = listen_if(config.database.is_shared().then_some(config.peer_address)).await?;
        let (scrapes, metrics_address) = listen_if(config.metrics_address).await?.unzip();
        let site = Site::new(address, config.public_url.as_deref(), config.lan_address)?;
        let engine = config.api.as_ref().map(dizhu_api::Service::new).transpose();
        let engine = engine.map_err(StartError::Api)?.map(|it| it.router()).unwrap_or_default();
        let metrics = Arc::<Metrics>::default();
        let store = Store::open(&config.database, Arc::clone(&metrics)).await?;
        let app = Arc::new(App {
            limits: Limits::new(&config),
            config,
            site,
            store,
            rooms: Rooms::default(),
            cluster: Cluster::new(peers.as_ref().map(|(_, address)| *address)),
            pool: Arc::new(Pool::new()),
            reviews: Reviews::default(),
            metrics,
            removed: watch::Sender::default(),
            stop: watch::Sender::new(false),
        });
        let (_stopper, database) = (Stopper(Arc::clone(&app)), &app.config.database);
        let joined = app.join_cluster().await;
        joined.map_err(|fault| StartError::Database(database.clone(), fault.to_string()))?;
        tracing::info!(server = app.cluster.id(), %address, %database, "started");

        let mut chores = JoinSet::new();
        chores.spawn(hold_lease(Arc::clone(&app)));
        chores.spawn(keep_up(Arc::clone(&app)));
        if let Some((listener, _)) = peers {
            chores.spawn(serve_peers(Arc::clone(&app), listener));
        }
        if let Some(listener) = scrapes {
            let router = Router::new().route("/metrics", get(scrape)).with_state(Arc::clone(&app));
            chores.spawn(async { drop(axum::serve(listener, router).await) });
        }
        Ok(Self { app, listener, engine, metrics_address, chores, _stopper })
    }

    /// The address for Prometheus, if it is served.
    pub fn metrics_url(&self) -> Option<String> {
        self.metrics_address.map(|address| format!("http://{address}/metrics"))
    }

    /// The address for a browser on this machine.
    pub fn local_url(&self) -> String {
        self.app.site.local_url()
    }

    /// The addresses for other devices, the likeliest to work first. None on loopback.
    pub fn shared_urls(&self) -> Vec<String> {
        self.app.site.shared_urls()
    }

    /// Serves until `stop` ends, and then drains: what is under way is finished, and every client is
    /// told to come back. Games resume on another server, or at the next start.
    pub async fn run(self, stop: impl Future<Output = ()>) {
        let Self { app, listener, engine, mut chores, _stopper: stopper, .. } = self;
        // The engine has guards of its own, since other sites may call it.
        let router = engine.merge(router(&app));
        let (mut stop, mut sweep) = (pin!(stop), interval(Duration::from_secs(60)));
        loop {
            tokio::select! {
                () = &mut stop => break,
                _ = sweep.tick() => app.limits.sweep(),
                (stream, peer) = accept(&listener) => {
                    tokio::spawn(converse(Arc::clone(&app), router.clone(), stream, peer));
                }
            }
        }
        tracing::info!("stopping");
        drop((listener, stopper));
        chores.shutdown().await;
        let limits = &app.limits;
        until_free(&[&limits.rooms]).await;
        if let Ok(ended) = timeout(FAREWELL, app.store.end_lease(&app.cluster.id())).await {
            ended.unwrap_or_else(Fault::report);
        }
        until_free(&[&limits.sockets, &limits.connections, &limits.peers]).await;
        app.store.close().await;
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("url", &self.local_url()).finish_non_exhaustive()
    }
}

async fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr), StartError> {
    let cannot_listen = |error| StartError::Listen(address, error);
    let listener = TcpListener::bind(address).await.map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    Ok((listener, address))
}

async fn listen_if(
    address: Option<SocketAddr>,
) -> Result<Option<(TcpListener, SocketAddr)>, StartError> {
    match address {
        Some(address) => listen(address).await.map(Some),
        None => Ok(None),
    }
}

pub(crate) async fn accept(listener: &TcpListener) -> (TcpStream, IpAddr) {
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => return (stream, peer.ip().to_canonical()),
            // Most likely no file descriptor is left, and one will be soon.
            Err(error) => tracing::warn!(%error, "cannot accept a connection"),
        }
        sleep(Duration::from_millis(200)).await;
    }
}

async fn until_free(slots: &[&Slots]) {
    let all_free = async {
        while !slots.iter().all(|slots| slots.all_free()) {
            sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = timeout(FAREWELL, all_free).await;
}

async fn readiness(State(app): State<Arc<App>>) -> (StatusCode, &'static str) {
    match app.is_ready() {
        true => (StatusCode::OK, "ready\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "not ready\n"),
    }
}

fn router(app: &Arc<App>) -> Router {
    Router::new()
        .nest("/tables/v1", api::routes(app).route("/socket", get(socket::open)))
        .fallback(assets::serve)
        .layer(middleware::from_fn_with_state(Arc::clone(app), guard))
        // Outside the guard, since a health check may name any host.
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .with_state(Arc::clone(app))
}

async fn converse(app: Arc<App>, router: Router, stream: TcpStream, peer: IpAddr) {
    let is_proxy = app.config.is_proxy(peer);
    let Ok(_slot) = app.limits.connections.take((!is_proxy).then_some(peer)) else { return };
    let patience = Patience {
        // A load balancer may open a connection before it has a use for it.
        first_request: if is_proxy { IDLE_TIME } else { REQUEST_TIME },
        life: CONNECTION_LIFE,
        last_request: LONGEST_STUDY + REQUEST_TIME,
        farewell: REQUEST_TIME,
    };
    connection::converse(stream, router, Peer(peer), patience, app.stopping()).await;
}
