//! Lines to and from one engine, with its log and its transcript.

use std::io::Write;
use std::time::{Duration, Instant};

use arena_referee::Fault;
use arena_sdk::wire::Clocks;

use super::connection::{EngineConnection, EngineEvent};
use crate::{BotFailure, HostFault, LineBuffer, MoveLog, NoAnswer};

const TRANSCRIPT_BYTES: usize = 16 << 20;
const REQUEST_CHARS_IN_LOG: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub line_end: &'static str,
    pub quit: &'static str,
}

pub(super) struct Conversation {
    connection: Box<dyn EngineConnection>,
    framing: Framing,
    output: LineBuffer,
    errors: LineBuffer,
    log: MoveLog,
    last_sent: String,
    transcript: Option<Transcript>,
}

struct Transcript {
    file: Box<dyn Write + Send>,
    began: Instant,
    room: usize,
}

impl Conversation {
    pub fn new(
        connection: Box<dyn EngineConnection>,
        framing: Framing,
        file: Option<Box<dyn Write + Send>>,
    ) -> Conversation {
        Conversation {
            connection,
            framing,
            output: LineBuffer::default(),
            errors: LineBuffer::default(),
            log: MoveLog::default(),
            last_sent: String::new(),
            transcript: file.map(|file| Transcript { file, began: Instant::now(), room: TRANSCRIPT_BYTES }),
        }
    }

    pub fn connection(&self) -> &dyn EngineConnection {
        &*self.connection
    }

    /// Starts the clock for a request. What the engine wrote before cannot be its answer.
    pub fn begin(&mut self, clocks: &Clocks, tolerance: Duration) -> Result<(), HostFault> {
        while let Some(stale) = self.output.take() {
            self.transcribe('<', &stale)?;
            self.note(&stale);
        }
        self.connection.begin(clocks, tolerance);
        Ok(())
    }

    pub fn send(&mut self, lines: &[String]) -> Result<(), HostFault> {
        self.connection.send(&(lines.join(self.framing.line_end) + self.framing.line_end));
        self.last_sent = lines.join(" | ");
        lines.iter().try_for_each(|line| self.transcribe('>', line))
    }

    /// The next line, or `None` if the engine waits for input. See [`EngineConnection::receive`] for `patience`.
    pub fn receive(&mut self, patience: Option<Duration>) -> Result<Option<String>, NoAnswer> {
        loop {
            if let Some(line) = self.output.take() {
                self.transcribe('<', &line)?;
                return Ok(Some(line));
            }
            match self.connection.receive(patience)? {
                EngineEvent::Output(bytes) => self.output.feed(&bytes),
                EngineEvent::Errors(bytes) => self.receive_errors(&bytes)?,
                EngineEvent::LogNote(text) => self.log.write_lines(text.trim_ascii_end()),
                EngineEvent::WaitsForInput => return Ok(None),
            }
        }
    }

    fn receive_errors(&mut self, bytes: &[u8]) -> Result<(), HostFault> {
        self.log.write(bytes);
        if self.transcript.is_some() {
            self.errors.feed(bytes);
        }
        while let Some(line) = self.errors.take() {
            self.transcribe('!', &line)?;
        }
        Ok(())
    }

    /// Keeps a line that is no answer in the log.
    pub fn note(&mut self, line: &str) {
        self.log.write_lines(line.as_bytes());
    }

    pub fn has_unended_line(&self) -> bool {
        self.output.has_unended_line()
    }

    /// The failure of an engine that waits for input, and has not given the `wanted` answer.
    pub fn unanswered(&self, wanted: &str, said_something_else: bool) -> NoAnswer {
        let (fault, reason) = if self.has_unended_line() {
            (Fault::Time, "waited for input without ending its line".into())
        } else if said_something_else {
            (Fault::IllegalMove, format!("answered with something other than {wanted}"))
        } else {
            (Fault::Time, format!("waited for input without answering with {wanted}"))
        };
        BotFailure { fault, reason }.into()
    }

    pub fn take_log(&mut self, has_failed: bool) -> Vec<u8> {
        if has_failed {
            self.output.end_line();
            while let Some(line) = self.output.take() {
                self.note(&line);
            }
            self.note(&format!("[the arena had sent: {:.REQUEST_CHARS_IN_LOG$}]", self.last_sent));
        }
        self.log.take()
    }

    fn transcribe(&mut self, mark: char, line: &str) -> Result<(), HostFault> {
        let Some(Transcript { file, began, room: room @ 1.. }) = &mut self.transcript else { return Ok(()) };
        let mut entry = format!("{:10.3} {mark} {line}\n", began.elapsed().as_secs_f64());
        *room = room.saturating_sub(entry.len());
        if *room == 0 {
            entry += "[the transcript is full]\n";
        }
        file.write_all(entry.as_bytes())
            .map_err(|cause| HostFault::Runtime(format!("cannot write an engine's transcript: {cause}")))
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        // The game is over, so a full disk can no longer spoil it.
        let _ = self.receive_errors(b"\n").and(self.send(&[self.framing.quit.into()]));
    }
}
