//! The protocol's HTTP routes.

use std::io::ErrorKind;

use dizhu_rules::Language;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;
use ureq::http::Request;

use super::{Address, LARGEST_MESSAGE, PATIENCE, tls};
use crate::Error;
use crate::wire::Refusal;

pub(super) struct Http {
    pub address: Address,
    pub language: Language,
    agent: Agent,
}

#[derive(Deserialize)]
struct Failure {
    error: Refusal,
}

impl Http {
    pub(super) fn new(address: Address, language: Language) -> Self {
        // The socket can follow neither a proxy nor a redirect, so requests do not either.
        let mut config = Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false)
            .timeout_global(Some(PATIENCE));
        if address.secure {
            config = config.tls_config(tls::for_requests());
        }
        Self { address, language, agent: config.build().into() }
    }

    pub(super) fn language_tag(&self) -> &'static str {
        self.language.pick("en", "zh")
    }

    pub(super) fn get<T: DeserializeOwned>(
        &self,
        path: &str,
        token: Option<&str>,
    ) -> Result<T, Error> {
        self.call("GET", path, token, None)
    }

    pub(super) fn call<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        token: Option<&str>,
        body: Option<Value>,
    ) -> Result<T, Error> {
        let mut request = Request::builder()
            .method(method)
            .uri(self.address.url("http", &format!("/tables/v1{path}")))
            .header("Accept-Language", self.language_tag())
            .header("Content-Type", "application/json");
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let request = request.body(body.map(|body| body.to_string()).unwrap_or_default());
        let request = request.map_err(|error| Error::Protocol(error.to_string()))?;
        let mut response = self.agent.run(request).map_err(|error| self.failed(error))?;
        let body = response.body_mut().with_config().limit(LARGEST_MESSAGE as u64).read_to_vec();
        let body = body.map_err(|error| self.failed(error))?;
        if response.status().is_success() {
            return Ok(serde_json::from_slice(&body)?);
        }
        let moved = response.headers().get("Location").and_then(|to| to.to_str().ok());
        Err(match (serde_json::from_slice::<Failure>(&body), moved) {
            (Ok(failure), _) => failure.error.into(),
            (_, Some(to)) => self.unreachable(
                self.language.pick(format!("it has moved to {to}"), format!("地址已改为 {to}")),
            ),
            _ if response.status().is_server_error() => self.unreachable(response.status()),
            _ => Error::Protocol(format!("HTTP {}", response.status())),
        })
    }

    fn failed(&self, error: ureq::Error) -> Error {
        match error {
            ureq::Error::Io(error) if error.kind() == ErrorKind::ConnectionRefused => {
                self.unreachable(self.language.pick(
                    "the connection was refused. Is the server running, and if on another computer, with --lan?",
                    "连接被拒绝。服务器开着吗？如果在另一台电脑上，启动时加了 --lan 吗？",
                ))
            }
            ureq::Error::Timeout(_) => self.unreachable(self.language.pick(
                "it did not answer in time. Check the address, the network and any firewall",
                "连接超时。请检查地址、网络和防火墙",
            )),
            ureq::Error::Io(error) => self.unreachable(error),
            ureq::Error::Protocol(_) | ureq::Error::BodyExceedsLimit(_) => {
                Error::Protocol(error.to_string())
            }
            _ => self.unreachable(error),
        }
    }

    pub(super) fn unreachable(&self, cause: impl ToString) -> Error {
        Error::Unreachable { server: self.address.origin(), cause: cause.to_string() }
    }
}
