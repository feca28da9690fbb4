//! Who may ask: keys, their rates, and the origins of pages.

use std::collections::HashMap;
use std::num::NonZeroU32;

use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, header};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use sha2::{Digest, Sha256};
use tower_http::cors::{AllowOrigin, CorsLayer};

use crate::refusal::Refusal;
use crate::web::{bearer, origin, text};
use crate::{Config, ConfigError};

const KEY_HEADER: HeaderName = HeaderName::from_static("x-api-key");
const PREFLIGHT_LIFE: std::time::Duration = std::time::Duration::from_secs(2 * 60 * 60);

pub(crate) enum Callers {
    Anybody(Allowance),
    /// By the key's hash, so that the time of a look-up says nothing of any key.
    WithKey(HashMap<[u8; 32], Allowance>),
}

impl Callers {
    pub(crate) fn new(config: &Config) -> Result<Self, ConfigError> {
        let allowance = || {
            Allowance(config.rate.map(|rate| (rate, RateLimiter::direct(Quota::per_second(rate)))))
        };
        if config.keys.is_empty() {
            return Ok(Self::Anybody(allowance()));
        }
        let entry = |key: &String| match key.bytes().all(|byte| byte.is_ascii_graphic()) {
            true if !key.is_empty() => Ok((Sha256::digest(key).into(), allowance())),
            _ => Err(ConfigError::Key),
        };
        config.keys.iter().map(entry).collect::<Result<_, _>>().map(Self::WithKey)
    }

    pub(crate) fn identify(&self, headers: &HeaderMap) -> Result<&Allowance, Refusal> {
        let keys = match self {
            Self::Anybody(allowance) => return Ok(allowance),
            Self::WithKey(keys) => keys,
        };
        let find = |key: &str| keys.get(Sha256::digest(key).as_slice());
        let mut offered = bearer(headers).into_iter().chain(text(headers, KEY_HEADER));
        offered.find_map(find).ok_or(Refusal::NoKey)
    }
}

/// One caller's queries a second, all of which may come at once.
pub(crate) struct Allowance(Option<(NonZeroU32, DefaultDirectRateLimiter)>);

impl Allowance {
    pub(crate) fn spend(&self, queries: usize) -> Result<(), Refusal> {
        let Some((rate, limiter)) = &self.0 else { return Ok(()) };
        let count = u32::try_from(queries).unwrap_or(u32::MAX);
        match limiter.check_n(NonZeroU32::new(count).unwrap_or(NonZeroU32::MIN)) {
            Ok(verdict) => verdict.map_err(|_| Refusal::RateLimited(*rate)),
            // No wait would help.
            Err(_) => Err(Refusal::TooLarge {
                what: "at this service's rate, a batch",
                most: rate.get() as usize,
                unit: "queries",
            }),
        }
    }
}

/// The other sites whose pages may call.
#[derive(Clone)]
pub(crate) enum Origins {
    All,
    Only(Vec<HeaderValue>),
}

impl Origins {
    pub(crate) fn new(origins: &[String]) -> Result<Self, ConfigError> {
        let is_all = |text: &String| text.trim() == "*";
        let read = |text: &String| {
            let value = origin(text).and_then(|(origin, _)| origin.parse().ok());
            value.ok_or_else(|| ConfigError::Origin(text.clone()))
        };
        let named = origins.iter().filter(|text| !is_all(text)).map(read);
        let named = named.collect::<Result<_, _>>()?;
        Ok(if origins.iter().any(is_all) { Self::All } else { Self::Only(named) })
    }

    /// Tells browsers what [`check`](Self::check) allows.
    pub(crate) fn layer(&self) -> CorsLayer {
        CorsLayer::new()
            .allow_origin(match self {
                Self::All => AllowOrigin::any(),
                Self::Only(origins) => AllowOrigin::list(origins.clone()),
            })
            .allow_methods([Method::GET, Method::POST])
            .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE, KEY_HEADER])
            .expose_headers([header::RETRY_AFTER])
            .max_age(PREFLIGHT_LIFE)
    }

    /// Any page can post without asking first. CORS would hide the answer, but not spare the work.
    pub(crate) fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let (Self::Only(allowed), Some(origin)) = (self, headers.get(header::ORIGIN)) else {
            return Ok(());
        };
        let authority = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        let is_own = authority.is_some_and(|(_, name)| Some(name) == text(headers, header::HOST))
            // A proxy may have rewritten `Host`.
            || headers.get("sec-fetch-site").is_some_and(|site| site == "same-origin");
        if is_own || allowed.contains(origin) { Ok(()) } else { Err(Refusal::ForeignOrigin) }
    }
}
