//! One spectator's connection.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::{CloseCode, Closed, Message, MessageStream, Session};
use tokio::sync::watch;

use super::hub;
use super::snapshot::{Snapshot, Subject, Topic};
use crate::Site;
use crate::language::Language;

const PING_INTERVAL: Duration = Duration::from_secs(20);
const SILENCE_LIMIT: Duration = Duration::from_secs(60);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_FRAME_BYTES: usize = 1024;

pub async fn open(
    site: web::Data<Site>,
    request: &HttpRequest,
    body: web::Payload,
    subject: Subject,
) -> actix_web::Result<HttpResponse> {
    let (response, mut session, incoming) = actix_ws::handle(request, body)?;
    let feed = hub::subscribe(site, Topic { subject, language: Language::of(request) }).await?;
    actix_web::rt::spawn(async move {
        if relay(&mut session, incoming.max_frame_size(MAX_FRAME_BYTES), feed).await.is_some() {
            in_time(session.close(Some(CloseCode::Normal.into()))).await;
        }
    });
    Ok(response)
}

/// Returns `Some` when the final state has been sent, and `None` if the spectator is gone.
async fn relay(
    session: &mut Session,
    mut incoming: MessageStream,
    mut feed: watch::Receiver<Arc<Snapshot>>,
) -> Option<()> {
    let mut pings = tokio::time::interval(PING_INTERVAL);
    let (mut sent, mut last_heard) = (None::<Arc<Snapshot>>, Instant::now());
    feed.mark_changed();
    while !sent.as_ref().is_some_and(|sent| sent.is_final()) {
        tokio::select! {
            changed = feed.changed() => {
                let latest = changed.ok().map(|()| feed.borrow_and_update().clone())?;
                in_time(session.text(latest.message_after(sent.as_deref()))).await?;
                sent = Some(latest);
            }
            message = incoming.recv() => {
                last_heard = Instant::now();
                match message?.ok()? {
                    Message::Ping(bytes) => in_time(session.pong(&bytes)).await?,
                    Message::Close(_) => break,
                    _ => {}
                }
            }
            _ = pings.tick() => {
                (last_heard.elapsed() < SILENCE_LIMIT).then_some(())?;
                in_time(session.ping(b"")).await?;
            }
        }
    }
    Some(())
}

async fn in_time(sending: impl Future<Output = Result<(), Closed>>) -> Option<()> {
    tokio::time::timeout(SEND_TIMEOUT, sending).await.ok()?.ok()
}
