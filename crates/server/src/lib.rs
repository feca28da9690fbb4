//! The game server: rooms over WebSockets, guests, ratings and the web client, kept in one SQLite file.
//!
//! ```
//! use dizhu_server::{Config, Server};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let folder = std::env::temp_dir().join(format!("dizhu-example-{}", std::process::id()));
//! let server = Server::start(Config::new("127.0.0.1:0".parse()?, &folder)).await?;
//! assert!(server.local_url().starts_with("http://127.0.0.1:"));
//!
//! // It serves until the future ends, which this one does at once.
//! server.run(async {}).await;
//! # Ok(std::fs::remove_dir_all(folder)?) }
//! ```

mod api;
mod app;
mod assets;
mod clock;
mod config;
mod guard;
mod keeper;
mod limits;
mod pool;
mod rooms;
mod secrets;
mod server;
mod site;
mod socket;
mod store;
mod studies;

pub use config::{Config, StartError};
pub use server::Server;
