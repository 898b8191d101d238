//! A bot as an engine for other programs: the engine's side of both protocols.

mod gomocup;
mod nboard;
mod response;
mod served_bot;

use std::sync::Arc;

use arena_rules::Game;
pub use response::EngineResponse;
pub use served_bot::ServeOptions;
use served_bot::ServedBot;

use crate::lines::command;
use crate::{HostFault, PlayerFactory};

pub struct EngineServer {
    bot: ServedBot,
    session: Option<Session>,
}

enum Session {
    Gomocup(gomocup::Session),
    NBoard(Box<nboard::Session>),
}

impl EngineServer {
    pub fn new(bot: Arc<dyn PlayerFactory>, options: ServeOptions) -> EngineServer {
        EngineServer { bot: ServedBot::new(bot, options), session: None }
    }

    /// Unless the game was given, the first line shows the protocol.
    pub fn receive(&mut self, line: &str) -> Result<EngineResponse, HostFault> {
        let (word, rest) = command(line);
        let game = self.bot.options.game;
        let session = self.session.get_or_insert_with(|| {
            if game.map_or(["NBOARD", "SET", "PING"].contains(&word.as_str()), |game| game == Game::Othello) {
                Session::NBoard(Box::default())
            } else {
                Session::Gomocup(gomocup::Session::new(game.unwrap_or(Game::Gomoku)))
            }
        });
        match session {
            Session::Gomocup(session) => session.receive(&word, rest, &mut self.bot),
            Session::NBoard(session) => session.receive(&word, rest, &mut self.bot),
        }
    }

    /// What the bot did, once it has failed. The engine should then exit, since some managers pass over an error.
    pub fn failure(&self) -> Option<&str> {
        self.bot.failure.as_deref()
    }

    /// What the bot has logged since the last call.
    pub fn take_log(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bot.log)
    }
}
