//! An answer's body on its way out.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use actix_web::body::{BodySize, BodyStream, BoxBody, MessageBody};
use actix_web::web::Bytes;
use futures_util::stream;
use tokio::sync::Semaphore;

use super::concurrency_limit::Permit;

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
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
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
