//! A request's body on its way in, which is cut off if it stalls, and an answer's on its way out.

use std::cell::Cell;
use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use actix_http::BoxedPayloadStream;
use actix_web::HttpMessage;
use actix_web::body::{BodySize, BodyStream, BoxBody, MessageBody};
use actix_web::dev::{Payload, ServiceRequest};
use actix_web::error::PayloadError;
use actix_web::http::StatusCode;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};

use super::concurrency_limit::Permit;
use crate::shared::error::{Result, WebError};

const LONGEST_READ: Duration = Duration::from_secs(600);

/// Of a body, on its way in or out.
pub const LONGEST_STALL: Duration = Duration::from_secs(60);

#[derive(Default)]
pub struct BodyTimeout {
    was_cut_off: Rc<Cell<bool>>,
}

impl BodyTimeout {
    /// Its time runs from the first read, since an upload may have to wait for its turn.
    pub fn watch(request: &mut ServiceRequest) -> BodyTimeout {
        let was_cut_off = Rc::new(Cell::new(false));
        let start = Some((request.take_payload(), None, was_cut_off.clone()));
        let pieces = stream::unfold(start, async |state| {
            let (mut body, deadline, was_cut_off) = state?;
            let deadline = deadline.unwrap_or_else(|| Instant::now() + LONGEST_READ);
            match timeout_at(deadline.min(Instant::now() + LONGEST_STALL), body.next()).await {
                Ok(piece) => Some((piece?, Some((body, Some(deadline), was_cut_off)))),
                Err(_) => {
                    was_cut_off.set(true);
                    Some((Err(PayloadError::Io(io::ErrorKind::TimedOut.into())), None))
                }
            }
        });
        let payload: BoxedPayloadStream = Box::pin(pieces.fuse());
        request.set_payload(Payload::Stream { payload });
        BodyTimeout { was_cut_off }
    }

    /// A handler knows only that it could not read the body.
    pub fn check(&self) -> Result<()> {
        let late = || {
            WebError::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive; try again")
                .translated_as("too-slow")
        };
        if self.was_cut_off.get() { Err(late()) } else { Ok(()) }
    }
}

/// It keeps its permit until it is sent, or its reader is gone.
pub struct BodyWithPermit {
    pub body: BoxBody,
    pub _permit: Permit,
}

impl MessageBody for BodyWithPermit {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<std::result::Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}

/// Each piece is made in a turn of its own. None is held while a piece is sent, so a slow reader delays nobody.
pub fn in_turns(body: BoxBody, turns: Arc<Semaphore>) -> BoxBody {
    let pieces = stream::unfold((body, turns), async |(mut body, turns)| {
        let turn = turns.acquire().await;
        let piece = poll_fn(|context| Pin::new(&mut body).poll_next(context)).await;
        drop(turn);
        Some((piece?, (body, turns)))
    });
    BodyStream::new(pieces).boxed()
}
