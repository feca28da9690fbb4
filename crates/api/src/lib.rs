//! The engine over HTTP: `POST /api/v1/{op}` takes a query of [`dizhu_engine`] and gives its answer.
//! Nothing is kept between requests, so any number of copies can stand behind a load balancer.
//!
//! ```
//! use dizhu_api::{Config, Service};
//!
//! # #[tokio::main] async fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let mut config = Config::default();
//! config.origins.push("https://cards.example.org".into());
//! let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
//!
//! // It serves until the future ends, which this one does at once.
//! Service::new(&config)?.serve(listener, async {}).await;
//! # Ok(()) }
//! ```
//!
//! [`Service::router`] gives the same routes to a server that has others.

mod access;
mod batch;
mod config;
#[doc(hidden)]
pub mod connection;
mod listen;
mod openapi;
mod page;
mod query;
mod refusal;
mod service;
mod showdown;
mod transfer;
#[doc(hidden)]
pub mod web;
mod workers;

pub use config::{Config, ConfigError};
pub use service::Service;
