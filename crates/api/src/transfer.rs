//! Bodies in and out, with a bound on the memory that slow callers can tie up.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use dizhu_engine::MAX_QUERY_BYTES;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use crate::refusal::Refusal;

const UPLOAD_TIME: Duration = Duration::from_secs(10);
/// Only larger ones are counted. The limit on connections bounds the small ones.
const SMALL_BODY: usize = MAX_QUERY_BYTES;

const DISCARD_TIME: Duration = Duration::from_secs(1);
const MOST_DISCARDED: usize = 32 << 20;

pub(crate) struct Transfers(Arc<Semaphore>);

/// Bytes that count against the bound until they are dropped.
struct Counted<T> {
    bytes: T,
    _share: Option<OwnedSemaphorePermit>,
}

impl<T: AsRef<[u8]>> AsRef<[u8]> for Counted<T> {
    fn as_ref(&self) -> &[u8] {
        self.bytes.as_ref()
    }
}

impl Transfers {
    /// `most` is in bytes, for all the large bodies on their way.
    pub(crate) fn new(most: usize) -> Self {
        Self(Arc::new(Semaphore::new(most.min(Semaphore::MAX_PERMITS))))
    }

    /// A body of at most `most` bytes, which a refusal calls `what`.
    pub(crate) async fn receive(
        &self,
        mut body: Body,
        what: &'static str,
        most: usize,
    ) -> Result<Bytes, Refusal> {
        let stated = body.size_hint().upper().and_then(|size| size.try_into().ok());
        let share = self.reserve(stated.unwrap_or(most).min(most))?;
        match timeout(UPLOAD_TIME, Limited::new(&mut body, most).collect()).await {
            Ok(Ok(all)) => Ok(Bytes::from_owner(Counted { bytes: all.to_bytes(), _share: share })),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                let _ = timeout(DISCARD_TIME, discard(body)).await;
                Err(Refusal::TooLarge { what, most, unit: "bytes" })
            }
            Ok(Err(_)) => Err(Refusal::BrokenBody),
            Err(_) => Err(Refusal::TooSlow),
        }
    }

    pub(crate) fn send(&self, status: StatusCode, json: String) -> Result<Response, Refusal> {
        let body = Bytes::from_owner(Counted { _share: self.reserve(json.len())?, bytes: json });
        let kind = (header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        Ok((status, [kind], body).into_response())
    }

    /// Counts so many bytes against the bound, until the share is dropped.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Option<OwnedSemaphorePermit>, Refusal> {
        if bytes <= SMALL_BODY {
            return Ok(None);
        }
        let share =
            Arc::clone(&self.0).try_acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX));
        share.map(Some).map_err(|_| Refusal::Busy)
    }
}

/// Many clients read nothing until they have sent everything, and would see only a broken pipe.
async fn discard(body: Body) {
    let mut rest = Limited::new(body, MOST_DISCARDED);
    while let Some(Ok(_)) = rest.frame().await {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_answers_that_nobody_has_read_hold_back_only_other_large_ones() {
        let transfers = Transfers::new(3 * SMALL_BODY);
        let send = |bytes| transfers.send(StatusCode::OK, " ".repeat(bytes));
        let unread = send(2 * SMALL_BODY).unwrap();
        assert_eq!(send(2 * SMALL_BODY).err(), Some(Refusal::Busy));
        assert!(send(SMALL_BODY).is_ok());
        drop(unread);
        assert!(send(2 * SMALL_BODY).is_ok());
    }
}
