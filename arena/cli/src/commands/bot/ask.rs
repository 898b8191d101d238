use anyhow::{Result, bail};
use arena_players::Failure;
use arena_referee::Ending;
use arena_rules::{Color, Move, Position, parse_moves, parse_obf};
use arena_tournaments::plan::Draft;
use arena_tournaments::{Conditions, Game, Note, Priority, game_threads};
use clap::Args;
use serde_json::json;

use super::subject::Subject;
use crate::flags::{ONE_MOVE, Settings, wrong_call};
use crate::sandbox_flags::SandboxFlags;
use crate::{local_bots, output};

#[derive(Args)]
pub struct Ask {
    #[command(flatten)]
    subject: Subject,
    /// The moves so far, such as h8i9j10
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
    /// An Othello position: 64 squares (X, O or -), then the side to move
    #[arg(long, value_name = "OBF", conflicts_with = "moves", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    settings: Settings<ONE_MOVE>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Ask {
    pub fn run(self) -> Result<()> {
        let mut draft = Draft { bots: vec![self.subject.entry()], ..self.settings.0.clone() };
        local_bots::choose_game(&mut draft)?;
        let conditions = draft.conditions().map_err(wrong_call)?;
        let (start, asked) = self.start(&conditions)?;
        let moves = parse_moves(self.moves.as_deref().unwrap_or_default()).map_err(wrong_call)?;
        let bot = self.subject.load(draft.game, &self.sandbox)?;
        let must_pass = start.to_move() != asked;
        let sides = Color::BOTH.map(|_| bot.side(&conditions, draft.seed.unwrap_or(0)));
        let mut game = Game::new(conditions, start, &moves, sides).map_err(wrong_call)?;
        if game.referee().verdict().is_some() {
            bail!("the game is already over in that position; give an earlier one");
        }
        if must_pass {
            return self.print(Move::Pass, asked, 0, Note::default());
        }

        let color = game.referee().position().to_move();
        let turn = game_threads(1, Priority::Normal)?.install(|| game.turn())?;
        let note = game.transcript().notes.last().cloned().unwrap_or_default();
        String::from_utf8_lossy(&note.log)
            .lines()
            .for_each(|line| eprintln!("{}", output::without_escapes(line)));
        let point = match turn.answer {
            Ok(point) => point,
            Err(Failure { fault, deed }) => {
                let ending = Ending::from(fault);
                if self.json {
                    let log = String::from_utf8_lossy(&note.log);
                    output::json(
                        &json!({"move": null, "color": color, "ending": ending, "reason": deed, "log": log}),
                    )?;
                }
                bail!("{} {deed} (ending: {ending})", draft.bots[0].name());
            }
        };
        self.print(point.into(), color, turn.used.as_micros(), note)
    }

    /// The position before the moves, and the side that it puts on move.
    fn start(&self, conditions: &Conditions) -> Result<(Position, Color)> {
        match &self.position {
            None => Ok((Position::new(conditions.variant), Color::Black)),
            Some(text) if conditions.variant.game() == arena_rules::Game::Othello => {
                parse_obf(text).map_err(wrong_call)
            }
            Some(_) => Err(wrong_call("--position is for Othello; for other games, give --moves")),
        }
    }

    fn print(&self, entry: Move, color: Color, micros: u128, note: Note) -> Result<()> {
        let Note { evaluation, depth, line, log, .. } = note;
        if self.json {
            let log = String::from_utf8_lossy(&log);
            let answer = json!({"move": entry, "color": color, "micros": micros, "evaluation": evaluation, "depth": depth, "line": line, "log": log});
            return Ok(output::json(&answer)?);
        }
        let mut details = vec![format!("{color} took {:.3} ms", micros as f64 / 1e3)];
        details.extend(evaluation.map(|evaluation| format!("evaluation {evaluation:+}")));
        details.extend(depth.map(|depth| format!("depth {depth}")));
        details.extend(
            (!line.is_empty())
                .then(|| line.iter().fold("expects".into(), |text, entry| format!("{text} {entry}"))),
        );
        eprintln!("{}", details.join(", "));
        Ok(output::line(entry)?)
    }
}
