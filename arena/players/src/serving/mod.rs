//! A bot as an engine for other programs: the engine's side of both protocols.

mod gomocup;
mod nboard;
mod thinker;

use arena_rules::Game;

use crate::HostFault;
use crate::lines::command;
pub use thinker::{Terms, Thinker};

/// What to do after a line from the manager.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Say(Vec<String>),
    Exit,
}

impl Response {
    const SILENCE: Response = Response::Say(Vec::new());

    fn line(text: impl Into<String>) -> Response {
        Response::Say(vec![text.into()])
    }
}

pub struct Server {
    thinker: Thinker,
    session: Option<Session>,
}

enum Session {
    Gomocup(gomocup::Session),
    NBoard(Box<nboard::Session>),
}

impl Server {
    pub fn new(thinker: Thinker) -> Server {
        Server { thinker, session: None }
    }

    /// Unless the game was given, the first line shows the protocol.
    pub fn hear(&mut self, line: &str) -> Result<Response, HostFault> {
        let (word, rest) = command(line);
        let game = self.thinker.terms.game;
        let session = self.session.get_or_insert_with(|| {
            if game.map_or(["NBOARD", "SET", "PING"].contains(&word.as_str()), |game| game == Game::Othello) {
                Session::NBoard(Box::default())
            } else {
                Session::Gomocup(gomocup::Session::new(game.unwrap_or(Game::Gomoku)))
            }
        });
        match session {
            Session::Gomocup(session) => session.hear(&word, rest, &mut self.thinker),
            Session::NBoard(session) => session.hear(&word, rest, &mut self.thinker),
        }
    }

    /// What the bot did, once it has failed. The engine should then exit, since some managers pass over an error.
    pub fn failure(&self) -> Option<&str> {
        self.thinker.failure.as_deref()
    }

    /// What the bot has logged since the last call.
    pub fn take_log(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.thinker.log)
    }
}
