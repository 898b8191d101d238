//! A game as frames that a browser can step through without knowing the rules.

use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::{Color, Move, Point, Position, othello};
use arena_store::StoredGame;
use serde::Serialize;
use serde_json::{Value, json};

use super::board::BoardView;
use super::conditions;
use crate::language::Language;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameView {
    #[serde(flatten)]
    pub head: GameHead,
    pub frames: Vec<Frame>,
}

/// All but the moves. `static/types.js` mirrors this and [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameHead {
    id: i64,
    number: u32,
    names: [String; 2],
    start: Vec<(Point, Color)>,
    opening: u16,
    pub is_finished: bool,
    /// The result in words, or why there is none yet.
    status: String,
    winning_line: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    #[serde(rename = "move")]
    entry: Move,
    color: Color,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flips: Vec<Point>,
    /// The time used, and what the bot reported.
    detail: String,
}

impl GameView {
    pub fn new(game: &StoredGame, language: Language) -> GameView {
        let mut position = Position::new(game.conditions.variant);
        let start = position.stones().collect();
        let frames = game.transcript.moves.iter().enumerate().map(|(ply, &entry)| {
            let flips = entry
                .point()
                .zip(position.othello())
                .map_or(0, |(point, board)| board.flips(othello::square(point)));
            step(&mut position, entry);
            Frame {
                entry,
                color: Color::BOTH[ply % 2],
                flips: othello::squares(flips).map(othello::point).collect(),
                detail: detail(game, ply, language),
            }
        });
        let frames = frames.collect();
        let head = GameHead {
            id: game.id,
            number: game.number,
            names: game.names.clone(),
            start,
            opening: game.transcript.opening,
            is_finished: game.verdict.is_some(),
            status: status(game, &position, language),
            winning_line: position.winning_line(),
        };
        GameView { head, frames }
    }
}

/// For `viewer` in `templates/board.html`: the game, shown after `ply` moves or at its end.
pub fn viewer(game: &StoredGame, ply: Option<usize>, language: Language) -> Value {
    let (view, moves) = (GameView::new(game, language), &game.transcript.moves);
    let ply = ply.unwrap_or(usize::MAX).min(moves.len());
    let last = moves[..ply].iter().rev().find_map(|entry| entry.point());
    json!({"game": view, "json": json!(view).to_string(), "ply": ply, "board": BoardView::new(&position_after(game, ply), last)})
}

/// The lines of a list of games.
pub fn rows(games: &[StoredGame], language: Language) -> Vec<Value> {
    games.iter().map(|game| row(game, language)).collect()
}

pub fn row(game: &StoredGame, language: Language) -> Value {
    json!({
        "id": game.id,
        "names": game.names,
        "tournament": {"id": game.tournament_id, "name": game.tournament_name},
        "variant": conditions::variant(game.conditions.variant, language),
        "moves": game.transcript.moves.len(),
        "result": game.verdict.map(|verdict| verdict.result),
        "ending": game.verdict.map(|verdict| verdict.ending),
    })
}

fn position_after(game: &StoredGame, plies: usize) -> Position {
    let mut position = Position::new(game.conditions.variant);
    game.transcript.moves[..plies].iter().for_each(|&entry| step(&mut position, entry));
    position
}

fn step(position: &mut Position, entry: Move) {
    if let Some(Err(cause)) = entry.point().map(|point| position.play(point)) {
        tracing::error!("the stored move {entry} is illegal: {cause}");
    }
}

fn detail(game: &StoredGame, ply: usize, language: Language) -> String {
    let transcript = &game.transcript;
    let time = match transcript.micros.get(ply).copied().unwrap_or(0) {
        _ if ply < usize::from(transcript.opening) => return language.word("move-given"),
        _ if transcript.moves[ply] == Move::Pass => return language.word("move-forced-pass"),
        0 => "< 1 µs".into(),
        micros @ ..1000 => format!("{micros} µs"),
        micros @ ..1_000_000 => format!("{:.1} ms", f64::from(micros) / 1e3),
        micros => format!("{:.2} s", f64::from(micros) / 1e6),
    };
    let mut parts = vec![time];
    if let Ok(index) = transcript.notes.binary_search_by_key(&ply, |note| note.ply.into()) {
        let note = &transcript.notes[index];
        parts.extend(
            note.evaluation.map(|evaluation| {
                language.say("move-evaluation", json!({"value": format!("{evaluation:+}")}))
            }),
        );
        parts.extend(note.depth.map(|depth| language.say("move-depth", json!({"value": depth}))));
        let line: Vec<_> = note.line.iter().map(Move::to_string).collect();
        parts.extend((!line.is_empty()).then(|| language.say("move-line", json!({"value": line.join(" ")}))));
    }
    parts.join(" · ")
}

fn status(game: &StoredGame, end: &Position, language: Language) -> String {
    let Some(Verdict { result, ending }) = game.verdict else {
        return language.word(if game.in_play { "status-in-play" } else { "status-waiting" });
    };
    let mut discs = Color::BOTH.map(|color| end.count(color));
    discs.sort_unstable();
    let [fewer, more] = discs;
    let how = match (ending, &game.reason) {
        (_, Some(deed)) => {
            let loser = language.word(if result == GameResult::Black { "white" } else { "black" });
            language.say(
                "how-fault",
                json!({"loser": loser, "ending": language.word(&format!("ending-{ending}")), "deed": deed}),
            )
        }
        (Ending::Discs, _) if more + fewer == 64 => format!("{more}–{fewer}"),
        (Ending::Discs, _) => {
            let [won, lost] = othello::official_score([more, fewer]);
            language.say(
                "how-empties",
                json!({"score": format!("{won}–{lost}"), "discs": format!("{more}–{fewer}")}),
            )
        }
        (other, _) => language.word(&format!("ending-{other}")),
    };
    language.say(&format!("result-{result}"), json!({"how": how}))
}
