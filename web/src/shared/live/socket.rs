//! One page's connection, whatever is said on it.

use std::time::{Duration, Instant};

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::{AggregatedMessage, AggregatedMessageStream, CloseCode, Closed, ProtocolError, Session};

const PING_INTERVAL: Duration = Duration::from_secs(5);
const SILENCE_LIMIT: Duration = Duration::from_secs(15);
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_MESSAGE_BYTES: usize = 4096;
/// Of any kind. Each kind that does something has a lower limit, whose refusal leaves the socket open.
const MESSAGES_IN_A_MINUTE: u32 = 3000;
const MINUTE: Duration = Duration::from_secs(60);

pub trait SocketHandler {
    /// What the page has not been told. The first message has everything, so a lost connection loses nothing.
    fn next_update(&mut self) -> Option<String>;

    /// Returns when there may be an update, or with the code that closes the socket.
    async fn wait(&mut self) -> Result<(), CloseCode>;

    /// The answer to what the page sent.
    async fn receive(&mut self, _text: &str) -> Option<String> {
        None
    }
}

/// `begin` runs after the handshake, where nothing cancels it.
pub fn open<H: SocketHandler + 'static>(
    request: &HttpRequest,
    body: web::Payload,
    begin: impl Future<Output = Result<H, CloseCode>> + 'static,
) -> actix_web::Result<HttpResponse> {
    let (response, mut session, incoming) = actix_ws::handle(request, body)?;
    let incoming = incoming.max_frame_size(MAX_MESSAGE_BYTES).aggregate_continuations();
    let incoming = incoming.max_continuation_size(MAX_MESSAGE_BYTES);
    actix_web::rt::spawn(async move {
        let ending = match begin.await {
            Ok(handler) => relay(&mut session, incoming, handler).await,
            Err(code) => Some(code),
        };
        if let Some(code) = ending {
            in_time(session.close(Some(code.into()))).await;
        }
    });
    Ok(response)
}

/// Returns the code to close with, or `None` if the page is gone.
async fn relay(
    session: &mut Session,
    mut incoming: AggregatedMessageStream,
    mut handler: impl SocketHandler,
) -> Option<CloseCode> {
    let mut pings = tokio::time::interval(PING_INTERVAL);
    let (mut last_received, mut may_have_update) = (Instant::now(), true);
    let (mut minute_began, mut received) = (Instant::now(), 0);
    loop {
        if std::mem::take(&mut may_have_update)
            && let Some(update) = handler.next_update()
        {
            in_time(session.text(update)).await?;
        }
        tokio::select! {
            waited = handler.wait() => match waited {
                Ok(()) => may_have_update = true,
                Err(code) => return Some(code),
            },
            message = incoming.recv() => {
                if minute_began.elapsed() >= MINUTE {
                    (minute_began, received) = (Instant::now(), 0);
                }
                received += 1;
                match message? {
                    _ if received > MESSAGES_IN_A_MINUTE => return Some(CloseCode::Policy),
                    Ok(AggregatedMessage::Text(text)) => {
                        if let Some(answer) = handler.receive(&text).await {
                            in_time(session.text(answer)).await?;
                        }
                    }
                    Ok(AggregatedMessage::Ping(bytes)) => in_time(session.pong(&bytes)).await?,
                    Ok(AggregatedMessage::Close(_)) => return Some(CloseCode::Normal),
                    Ok(_) => {}
                    Err(ProtocolError::Overflow) => return Some(CloseCode::Size),
                    Err(_) => return Some(CloseCode::Protocol),
                }
                last_received = Instant::now();
            }
            _ = pings.tick() => {
                (last_received.elapsed() < SILENCE_LIMIT).then_some(())?;
                in_time(session.ping(b"")).await?;
            }
        }
    }
}

async fn in_time(sending: impl Future<Output = Result<(), Closed>>) -> Option<()> {
    tokio::time::timeout(SEND_TIMEOUT, sending).await.ok()?.ok()
}
