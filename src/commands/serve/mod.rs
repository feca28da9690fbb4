mod api;
mod logs;
mod storage;

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::{NonZeroU32, NonZeroUsize};
use std::time::Duration;

use anyhow::Result;
use dizhu_rules::{Language, printable};
use dizhu_server::{Config, Server};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

pub(crate) use self::storage::Storage;
use crate::options::InLanguage;

const PORT: u16 = 1991;
/// For the database and the runtime.
const SPARE_FILES: u64 = 256;

const EXAMPLES: &str = "\
Each option is also a variable, such as DIZHU_MAX_ROOMS for --max-rooms. The option wins.

Examples:
  dizhu serve --lan
  dizhu serve --port 8080 --data /var/lib/dizhu
  dizhu serve --public-url https://cards.example.org --trust-proxy 127.0.0.1
  dizhu serve --database postgres://dizhu@db.internal/dizhu --peer-address 10.0.0.5:1992
  dizhu serve --api-only --host 0.0.0.0 --cors-origin https://cards.example.org";

/// Run the game server for browsers and programs
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    options: Options,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Server options")]
pub(crate) struct Options {
    /// Let phones on this network join, and show them a QR code
    #[arg(long, conflicts_with = "host")]
    lan: bool,
    /// The address to listen on [default: 127.0.0.1]
    #[arg(long, value_name = "IP", value_parser = address)]
    host: Option<IpAddr>,
    /// The port to listen on, or 0 for any free one [default: 1991]
    #[arg(long)]
    port: Option<u16>,
    #[command(flatten)]
    storage: Storage,
    /// Where the other servers of a PostgreSQL database reach this one [default: 127.0.0.1:0]
    #[arg(long, value_name = "IP:PORT", hide_short_help = true)]
    peer_address: Option<SocketAddr>,
    /// Serve Prometheus its /metrics here
    #[arg(long, value_name = "IP:PORT", hide_short_help = true)]
    metrics_address: Option<SocketAddr>,
    #[command(flatten)]
    logs: logs::Options,
    /// The address that people use, if it has a domain name
    #[arg(long, value_name = "URL", hide_short_help = true)]
    public_url: Option<String>,
    /// A reverse proxy whose X-Forwarded-For to believe. May be repeated
    #[arg(long, value_name = "IP", value_parser = address, hide_short_help = true)]
    trust_proxy: Vec<IpAddr>,
    /// The most rooms that may be open [default: 2000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_rooms: Option<NonZeroUsize>,
    /// The most sockets that may be open [default: 8000]
    #[arg(long, value_name = "N", hide_short_help = true)]
    max_sockets: Option<NonZeroUsize>,
    /// How many people may share one network address [default: 32]
    #[arg(long, value_name = "N", hide_short_help = true)]
    people_per_address: Option<NonZeroU32>,
    /// About how long a bot pauses before it moves, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS", hide_short_help = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(..=60_000))]
    bot_pause: Option<u64>,
    /// Repeat the deals and the bots, for tests. Only on loopback, with no proxy
    #[arg(long, hide_short_help = true)]
    seed: Option<u64>,
    #[command(flatten)]
    api: api::Options,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    match text.trim_matches(['[', ']']) {
        "localhost" => Ok(Ipv4Addr::LOCALHOST.into()),
        text => text.parse().map_err(|_| "give an IP address, such as 0.0.0.0 for all of them"),
    }
}

impl Options {
    fn address(&self) -> SocketAddr {
        let usual = if self.lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        SocketAddr::new(self.host.unwrap_or(usual.into()), self.port.unwrap_or(PORT))
    }

    fn config(self, language: Language) -> Result<Config> {
        let mut config = Config::new(self.address(), self.storage.database(language)?);
        config.peer_address = self.peer_address.unwrap_or(config.peer_address);
        config.metrics_address = self.metrics_address;
        config.public_url = self.public_url;
        config.trusted_proxies = self.trust_proxy;
        config.seed = self.seed;
        config.api = self.api.config();
        config.max_rooms = self.max_rooms.map_or(config.max_rooms, usize::from);
        config.max_sockets = self.max_sockets.map_or(config.max_sockets, usize::from);
        config.people_per_address = self.people_per_address.unwrap_or(config.people_per_address);
        config.bot_pause = self.bot_pause.map_or(config.bot_pause, Duration::from_millis);
        Ok(config)
    }
}

pub(crate) fn run(args: Args, language: Language) -> Result<()> {
    serve(args.options, language, |_| {})
}

/// What `dizhu` does with no command.
pub(crate) fn run_with_browser(options: Options, language: Language) -> Result<()> {
    // The address has been printed, which is all that can be done where there is no browser.
    serve(options, language, |url| drop(open::that_detached(url)))
}

fn serve(options: Options, language: Language, when_ready: fn(&str)) -> Result<()> {
    if let Some(config) = options.api.config().filter(|_| options.api.api_only) {
        return api::serve_alone(&config, options.address(), language);
    }
    options.logs.start();
    let config = options.config(language)?;
    // The usual limit is so low that one address's share of the connections could use it all.
    // As many again as the sockets go to HTTP, to relays from here and to relays that end here.
    let files = (config.max_sockets as u64).saturating_mul(4).saturating_add(SPARE_FILES);
    let _ = rlimit::increase_nofile_limit(files);
    tokio::runtime::Runtime::new()?.block_on(async {
        let stop = stop_signal()?;
        let server = Server::start(config.clone()).await.in_language(language)?;
        // A server goes on whether or not anybody reads what it prints.
        let _ = greet(&server, &config, language);
        when_ready(&server.local_url());
        server.run(stop).await;
        Ok(())
    })
}

fn greet(server: &Server, config: &Config, language: Language) -> io::Result<()> {
    let say = |english, chinese| language.pick(english, chinese);
    let mut out = io::stdout().lock();
    writeln!(out, "{}{}", say("Play at ", "打开这个地址开始玩："), server.local_url())?;
    let urls = server.shared_urls();
    for url in &urls {
        writeln!(out, "{}{url}", say("On other devices: ", "其他设备请打开："))?;
    }
    if let Some(code) = urls.first().and_then(|url| QrCode::new(url).ok()) {
        // A camera needs dark on light. Without colours, guess that the terminal is dark.
        let colours = out.is_terminal() && std::env::var_os("NO_COLOR").is_none() && cfg!(unix);
        let (on, off) = if colours { ("\x1b[97;40m", "\x1b[0m") } else { ("", "") };
        let image = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        image.lines().try_for_each(|line| writeln!(out, "{on}{line}{off}"))?;
    } else if config.address.ip().is_loopback() {
        writeln!(
            out,
            "{}",
            say(
                "For phones on this network, add --lan.",
                "想让同一网络里的手机加入，请加上 --lan。"
            )
        )?;
    } else {
        writeln!(out, "{}", say("This machine is on no network yet.", "这台电脑还没有连上网络。"))?;
    }
    let database = config.database.to_string();
    writeln!(out, "{}{}", say("Games are kept in ", "牌局保存在 "), printable(&database))?;
    if let Some(url) = server.metrics_url() {
        writeln!(out, "{}{url}", say("Metrics are at ", "监控指标："))?;
    }
    writeln!(out, "{}", say("Press Ctrl+C to stop.", "按 Ctrl+C 停止。"))
}

/// Ends at Ctrl+C or SIGTERM.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Ends at Ctrl+C.
#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
