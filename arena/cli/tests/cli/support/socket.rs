//! As much of a WebSocket as a table's page uses.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;

/// As a page waits for an answer.
const PATIENCE: Duration = Duration::from_secs(4);
const TEXT: u8 = 0x81;
const CLOSE: u8 = 0x88;

pub struct Socket(BufReader<TcpStream>);

impl Socket {
    pub fn open(address: &str, path: &str, cookie: &str) -> io::Result<Socket> {
        let mut stream = TcpStream::connect(address)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let request = format!(
            "GET {path} HTTP/1.1\r\nHost: {address}\r\nCookie: {cookie}\r\nConnection: Upgrade\r\n\
             Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {}==\r\n\r\n",
            "A".repeat(22)
        );
        stream.write_all(request.as_bytes())?;
        let (mut reader, mut head) = (BufReader::new(stream), String::new());
        while reader.read_line(&mut head)? > "\r\n".len() {}
        if head.starts_with("HTTP/1.1 101") { Ok(Socket(reader)) } else { Err(io::Error::other(head)) }
    }

    pub fn send(&mut self, message: &Value) -> io::Result<()> {
        let text = message.to_string();
        assert!(text.len() < 126);
        // A mask of zeros leaves the text as it is.
        let head = [TEXT, 0x80 | text.len() as u8, 0, 0, 0, 0];
        self.0.get_mut().write_all(&[&head, text.as_bytes()].concat())
    }

    pub fn receive(&mut self) -> io::Result<Value> {
        loop {
            let [kind, length] = self.bytes()?;
            let length = match length {
                126 => u16::from_be_bytes(self.bytes()?).into(),
                127 => u64::from_be_bytes(self.bytes()?),
                short => short.into(),
            };
            let mut payload = vec![0; length as usize];
            self.0.read_exact(&mut payload)?;
            match kind {
                TEXT => return Ok(serde_json::from_slice(&payload)?),
                CLOSE => return Err(io::ErrorKind::ConnectionAborted.into()),
                _ => {}
            }
        }
    }

    fn bytes<const N: usize>(&mut self) -> io::Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).and(Ok(bytes))
    }
}
