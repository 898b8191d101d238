//! The engine's side of the NBoard protocol, version 2.

use arena_records::ggf;
use arena_rules::{Game, Move, Position};

use super::response::EngineResponse;
use super::served_bot::{LegalAnswer, MoveLimits, ServedBot};
use crate::HostFault;
use crate::lines::command;
use crate::nboard_game::{self, NBoardGame};

/// The clock is shared out evenly among the moves to come, and so many more.
const SPARE_MOVES: u32 = 2;

pub(super) struct Session {
    /// Or why the manager's game could not be read.
    game: Result<NBoardGame, String>,
}

impl Default for Session {
    fn default() -> Session {
        let start = Position::new(Game::Othello.into());
        Session { game: Ok(NBoardGame { start, owes_first_pass: false, moves: Vec::new(), time: [None; 2] }) }
    }
}

impl Session {
    pub fn receive(
        &mut self,
        word: &str,
        rest: &str,
        bot: &mut ServedBot,
    ) -> Result<EngineResponse, HostFault> {
        Ok(match (word, command(rest)) {
            ("QUIT", _) => EngineResponse::Exit,
            ("NBOARD", _) => EngineResponse::line(format!("set myname {}", bot.options.name)),
            ("PING", _) => EngineResponse::line(format!("pong {rest}")),
            ("LEARN", _) => EngineResponse::line("learned"),
            ("SET", (key, text)) if key == "GAME" => {
                self.game = nboard_game::read(text);
                EngineResponse::NOTHING
            }
            ("MOVE", _) => {
                match (&mut self.game, nboard_game::read_timed_move(rest)) {
                    (Ok(game), Ok(entry)) => game.moves.push(entry),
                    (game, Err(cause)) => *game = Err(cause),
                    (Err(_), _) => {}
                }
                EngineResponse::NOTHING
            }
            ("GO" | "HINT", _) => match self.choose(bot)? {
                Ok(None) if word == "GO" => EngineResponse::line("=== PA"),
                Ok(None) => EngineResponse::NOTHING,
                Ok(Some(decided)) => EngineResponse::Send(tell(&decided, word == "GO")),
                Err(cause) => EngineResponse::line(format!("status Error: {cause}")),
            },
            _ => EngineResponse::NOTHING,
        })
    }

    /// `None` if the side to move must pass.
    fn choose(&self, bot: &mut ServedBot) -> Result<Result<Option<LegalAnswer>, String>, HostFault> {
        let game = match &self.game {
            Ok(game) => game,
            Err(cause) => return Ok(Err(cause.clone())),
        };
        let written: Vec<_> = game.moves.iter().map(|timed| timed.entry).collect();
        let moves = written.strip_prefix(&[Move::Pass]).filter(|_| game.owes_first_pass).unwrap_or(&written);
        let mut position = game.start.clone();
        // Arena makes a forced pass by itself, while NBoard asks for it.
        let ends_in_pass = |moves: &[Move]| moves.last() == Some(&Move::Pass);
        let owes_pass =
            position.play_all(moves).is_ok_and(|played| ends_in_pass(&played) && !ends_in_pass(moves));
        if owes_pass || (game.owes_first_pass && written.is_empty()) {
            return Ok(Ok(None));
        }
        let own_moves = game.moves.iter().rev().skip(1).step_by(2);
        let bank = game.time[position.to_move().index()]
            .map(|time| time.saturating_sub(own_moves.map(|timed| timed.took).sum()));
        let empty = 64 - position.stones().count() as u32;
        let move_time = bank.map(|bank| bank / (empty / 2 + SPARE_MOVES));
        Ok(bot.choose(&game.start, moves, MoveLimits { move_time, bank: None, memory: None })?.map(Some))
    }
}

/// A bot's evaluation is taken for hundredths of a disc.
fn tell(LegalAnswer { answer: point, report, used }: &LegalAnswer, is_answer: bool) -> Vec<String> {
    let played = ggf::write_move(Move::Place(*point));
    let discs = report.evaluation.map(|hundredths| format!("{:.2}", f64::from(hundredths) / 100.0));
    let line: String = report.line.iter().map(|&entry| ggf::write_move(entry)).collect();
    let line = if line.starts_with(&played) { &line } else { &played };
    let search = format!("search {line} {} 0 {}", discs.as_deref().unwrap_or("0"), report.depth.unwrap_or(0));
    let answer = format!("=== {played}/{}/{:.3}", discs.as_deref().unwrap_or_default(), used.as_secs_f64());
    [(discs.is_some() || !is_answer).then_some(search), is_answer.then_some(answer)]
        .into_iter()
        .flatten()
        .collect()
}
