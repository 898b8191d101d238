//! One table's page, as far as its socket goes. `web/static/play/types.js` describes the messages.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

const TIMEOUT: Duration = Duration::from_secs(30);
/// The usual 128 KiB would be cleared at every read of every socket.
const READ_BYTES: usize = 4096;

/// Its socket is read all the time, by a task of its own.
pub struct Page {
    commands: mpsc::UnboundedSender<Value>,
    seen: watch::Receiver<PageState>,
}

#[derive(Default)]
pub struct PageState {
    /// Each with the time at which it came.
    pub moves: Vec<(String, Instant)>,
    pub answers: Vec<(Option<Value>, Instant)>,
    pub game: u32,
    pub step: u32,
    pub may_place: bool,
    has_position: bool,
}

#[derive(Default, Deserialize)]
struct ServerMessage {
    position: Option<Position>,
    cues: Option<Cues>,
    /// Only an answer has it.
    time: Option<i64>,
    refusal: Option<Value>,
}

#[derive(Deserialize)]
struct Position {
    game: u32,
    step: u32,
    from: usize,
    frames: Vec<Frame>,
}

#[derive(Deserialize)]
struct Frame {
    #[serde(rename = "move")]
    point: String,
}

#[derive(Deserialize)]
struct Cues {
    may_place: bool,
}

impl Page {
    /// Returns once it has the position.
    pub async fn open(address: &str, table: &str, cookie: &str, reader: &Handle) -> Result<Page> {
        let mut request = format!("ws://{address}/live{table}?tab=1").into_client_request()?;
        request.headers_mut().insert("Cookie", cookie.parse()?);
        let ((commands, to_send), (seeing, seen)) =
            (mpsc::unbounded_channel(), watch::channel(PageState::default()));
        let address = address.to_owned();
        let connect = async move {
            let stream = TcpStream::connect(address).await?;
            stream.set_nodelay(true)?;
            let config = WebSocketConfig::default().read_buffer_size(READ_BYTES);
            let (socket, _) =
                tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?;
            tokio::spawn(relay(socket, to_send, seeing));
            anyhow::Ok(())
        };
        reader.spawn(connect).await??;
        let mut page = Page { commands, seen };
        page.until(|seen| seen.has_position).await?;
        Ok(page)
    }

    pub fn seen(&self) -> watch::Ref<'_, PageState> {
        self.seen.borrow()
    }

    pub async fn until(&mut self, is_reached: impl Fn(&PageState) -> bool) -> Result<()> {
        let waited =
            timeout(TIMEOUT, self.seen.wait_for(is_reached)).await.context("the server is silent")?;
        waited.map(drop).context("the server closed a socket")
    }

    /// Returns the time at which the server's answer came. A refusal is an error.
    pub async fn ask(&mut self, command: Value) -> Result<Instant> {
        let asked_before = self.seen().answers.len();
        self.commands.send(command).context("the server closed a socket")?;
        self.until(|seen| seen.answers.len() > asked_before).await?;
        match &self.seen().answers[asked_before] {
            (None, at) => Ok(*at),
            (Some(refusal), _) => bail!("the server refused: {refusal}"),
        }
    }
}

async fn relay(
    mut socket: WebSocketStream<TcpStream>,
    mut commands: mpsc::UnboundedReceiver<Value>,
    seen: watch::Sender<PageState>,
) -> Option<()> {
    loop {
        tokio::select! {
            command = commands.recv() => socket.send(command?.to_string().into()).await.ok()?,
            message = socket.next() => if let Message::Text(text) = message?.ok()? {
                let at = Instant::now();
                with_parsed(&text, |message| seen.send_modify(|seen| seen.learn(message, at)))?;
            },
        }
    }
}

/// Parsing the same message for each of a crowd would take the cores from the server.
fn with_parsed(text: &str, read: impl FnOnce(&ServerMessage)) -> Option<()> {
    thread_local!(static LATEST: RefCell<(String, ServerMessage)> = RefCell::default());
    LATEST.with_borrow_mut(|latest| {
        if latest.0 != text {
            *latest = (text.into(), serde_json::from_str(text).ok()?);
        }
        read(&latest.1);
        Some(())
    })
}

impl PageState {
    fn learn(&mut self, ServerMessage { position, cues, time, refusal }: &ServerMessage, at: Instant) {
        self.answers.extend(time.map(|_| (refusal.clone(), at)));
        self.may_place = cues.as_ref().map_or(self.may_place, |cues| cues.may_place);
        if let Some(Position { game, step, from, frames }) = position {
            (self.game, self.step, self.has_position) = (*game, *step, true);
            self.moves.truncate(*from);
            self.moves.extend(frames.iter().map(|frame| (frame.point.clone(), at)));
        }
    }
}
