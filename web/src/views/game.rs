//! A stored game, for its page and for lists.

use arena_rules::{Color, Move, Point, Position};
use arena_store::{StoredGame, Venue};
use arena_tournaments::Swap2Report;
use serde::Serialize;
use serde_json::{Value, json};

use super::board::BoardView;
use super::frames::{self, Frame};
use super::{conditions, logs, quantities, verdict};
use crate::language::{Language, key_of};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameView {
    #[serde(flatten)]
    pub head: GameHead,
    pub frames: Vec<Frame>,
}

/// All but the moves. `static/types.js` mirrors this.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameHead {
    id: i64,
    /// What it is called: its place in its tournament, or else its id.
    number: i64,
    names: [String; 2],
    start: Vec<(Point, Color)>,
    opening: u16,
    pub is_finished: bool,
    /// The result in words, or why there is none yet.
    status: String,
    winning_line: Vec<Point>,
}

impl GameView {
    pub fn new(game: &StoredGame, language: Language) -> GameView {
        let (mut frames, position) = frames::replay(game.variant(), &game.transcript.moves);
        for (ply, frame) in frames.iter_mut().enumerate() {
            frame.detail = Some(detail(game, ply, language));
            frame.log = logs::as_text(game.transcript.log_at(ply));
        }
        let status = match game.verdict {
            Some(given) => verdict::in_words(given, game.reason.as_deref(), &position, language),
            None => language.word(if game.in_play { "status-in-play" } else { "status-waiting" }),
        };
        let head = GameHead {
            id: game.id,
            number: if game.in_tournament().is_some() { game.number.into() } else { game.id },
            names: game.names.clone(),
            start: Position::new(game.variant()).stones().collect(),
            opening: game.transcript.opening,
            is_finished: game.verdict.is_some(),
            status,
            winning_line: position.winning_line(),
        };
        GameView { head, frames }
    }
}

/// For `viewer` in `templates/board.html`: the game, shown after `ply` moves or at its end.
pub fn viewer(game: &StoredGame, ply: Option<usize>, language: Language) -> Value {
    let (view, moves) = (GameView::new(game, language), &game.transcript.moves);
    let ply = ply.unwrap_or(usize::MAX).min(moves.len());
    let board = BoardView::new(&frames::replay(game.variant(), &moves[..ply]).1, &moves[..ply]);
    json!({"game": view, "json": json!(view).to_string(), "ply": ply, "board": board})
}

/// What `templates/game.html` shows of the game itself.
pub fn page(game: &StoredGame, ply: Option<usize>, language: Language) -> Value {
    json!({
        "viewer": viewer(game, ply, language),
        "summary": row(game, language),
        "finished_at": game.finished_at,
        "swap2": game.transcript.swap2.as_ref().map(|_| swap2_story(game, language)),
        "logs": logs::of(game),
        "last_words": logs::last_words(game),
    })
}

/// The lines of a list of games.
pub fn rows(games: &[StoredGame], language: Language) -> Vec<Value> {
    games.iter().map(|game| row(game, language)).collect()
}

pub fn row(game: &StoredGame, language: Language) -> Value {
    json!({
        "id": game.id,
        "names": game.names,
        "tournament": game.in_tournament().map(|game| json!({"id": game.tournament_id, "name": game.tournament_name})),
        "is_rated": matches!(&game.venue, Venue::Table(game) if game.settings.is_rated),
        "variant": conditions::variant(game.variant(), language),
        "moves": game.transcript.moves.len(),
        "result": game.verdict.map(|verdict| verdict.result),
        "ending": game.verdict.map(|verdict| verdict.ending),
    })
}

/// A line for each answer in Swap2, and one for the question that has none.
fn swap2_story(game: &StoredGame, language: Language) -> Vec<String> {
    let transcript = &game.transcript;
    let told = transcript.swap2_turns().map(|Swap2Report { by, turn, stones, .. }| {
        let stones = stones.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let deed = language.say(
            &key_of("swap2-told", turn.answer),
            json!({"name": game.names[by.index()], "stones": stones}),
        );
        let how = if turn.by_default {
            language.word("swap2-by-default")
        } else {
            quantities::time(turn.micros.into())
        };
        format!("{deed} · {how}")
    });
    let is_open = transcript.swap2_turns().last().is_none_or(|last| !last.stones.is_empty());
    let asked = &game.names[transcript.player_at(transcript.moves.len()).index()];
    let key = if game.verdict.is_some() { "swap2-unanswered" } else { "swap2-asked" };
    told.chain(is_open.then(|| language.say(key, json!({"name": asked})))).collect()
}

fn detail(game: &StoredGame, ply: usize, language: Language) -> String {
    let transcript = &game.transcript;
    let time = match transcript.micros.get(ply).copied().unwrap_or(0) {
        _ if ply < usize::from(transcript.opening) => return language.word("move-given"),
        _ if transcript.moves[ply] == Move::Pass => return language.word("move-forced-pass"),
        micros => match transcript.swap2_turn_at(ply) {
            Some(turn) => language.say("move-placed", json!({"name": game.names[turn.by.index()]})),
            None => quantities::time(micros.into()),
        },
    };
    let mut parts = vec![time];
    if let Some(note) = transcript.note_at(ply) {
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
