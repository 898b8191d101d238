//! A page's WebSocket, which carries JSON.

use std::io;
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// Its timeout only ends a test that hangs. A refusal's error is its HTTP status.
    pub fn open(address: &str, path: &str, cookie: &str) -> io::Result<Socket> {
        Socket::with_timeout(address, path, cookie, Duration::from_secs(180))
    }

    pub fn with_timeout(address: &str, path: &str, cookie: &str, timeout: Duration) -> io::Result<Socket> {
        let stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(timeout))?;
        let request = ClientRequestBuilder::new(format!("ws://{address}{path}").parse().unwrap());
        match tungstenite::client(request.with_header("Cookie", cookie), stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(HandshakeError::Failure(error)) => Err(io_error(error)),
            Err(HandshakeError::Interrupted(_)) => Err(io::ErrorKind::WouldBlock.into()),
        }
    }

    pub fn send(&mut self, message: &Value) -> io::Result<()> {
        self.0.send(Message::text(message.to_string())).map_err(io_error)
    }

    pub fn receive(&mut self) -> io::Result<Value> {
        loop {
            match self.0.read().map_err(io_error)? {
                Message::Text(text) => return Ok(serde_json::from_str(&text)?),
                Message::Close(_) => return Err(io::ErrorKind::ConnectionAborted.into()),
                _ => {}
            }
        }
    }
}

fn io_error(error: Error) -> io::Error {
    match error {
        Error::Io(cause) => cause,
        Error::Http(answer) => io::Error::other(answer.status().as_str()),
        other => io::Error::other(other),
    }
}
