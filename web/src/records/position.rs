//! Any position, given whole in its address: what can be played there, and its picture. So a line of one's own
//! needs no rules in the page, and a picture's link outlasts its game's and names nobody.

use actix_web::http::header;
use actix_web::web::{Query, ServiceConfig, resource};
use actix_web::{HttpRequest, HttpResponse};
use arena_records::{Record, StartPosition};
use arena_referee::ActionError;
use arena_rules::{Color, Game, Move, Point, Variant, parse_moves};
use serde::Deserialize;
use serde_json::json;

use super::picture;
use crate::shared::error::{Result, WebError};
use crate::shared::game::board::BoardView;
use crate::shared::game::frames::{self, LegalMoves};
use crate::shared::game::verdict;
use crate::shared::language::Language;
use crate::shared::templates::merge;

#[derive(Deserialize)]
struct PositionQuery {
    game: Game,
    size: Option<u8>,
    /// With `black` and `white`, a start that was set up.
    turn: Option<Color>,
    #[serde(default)]
    black: String,
    #[serde(default)]
    white: String,
    #[serde(default)]
    moves: String,
    #[serde(default)]
    numbers: bool,
}

pub fn routes(site: &mut ServiceConfig) {
    site.service(resource("/position").get(describe)).service(resource("/position.svg").get(draw));
}

impl PositionQuery {
    fn record(&self) -> Result<Record> {
        let size = self.size.unwrap_or(Variant::from(self.game).size());
        let mut record = Record::new(Variant::new(self.game, size).map_err(WebError::invalid)?);
        if let Some(to_move) = self.turn {
            let points = |text| -> Result<Vec<Point>> {
                Ok(moves(text)?.into_iter().filter_map(Move::point).collect())
            };
            let start = StartPosition { black: points(&self.black)?, white: points(&self.white)?, to_move };
            record.start = StartPosition::of(&start.position(record.variant).map_err(illegal)?);
        }
        branch(&record, 0, &self.moves)
    }
}

/// The game's first moves, and then those that an address lists.
pub fn branch(record: &Record, ply: usize, line: &str) -> Result<Record> {
    record.branch(ply, &moves(line)?).map_err(|error| illegal(error.cause))
}

fn moves(text: &str) -> Result<Vec<Move>> {
    parse_moves(text).map_err(WebError::invalid)
}

fn illegal(cause: arena_rules::Illegal) -> WebError {
    arena_tables::TableError::Referee(ActionError::Illegal(cause)).into()
}

/// `static/records/replay/positions.js` mirrors this. An illegal move is an answer like any other, since pages ask in order to learn.
async fn describe(request: HttpRequest, given: Query<PositionQuery>) -> HttpResponse {
    let language = Language::of(&request);
    let record = match given.record() {
        Ok(record) => record,
        Err(error) => return HttpResponse::Ok().json(json!({"refusal": error.sentence(language)})),
    };
    let (frames, position) = frames::replay(record.start_position(), &record.transcript.moves);
    let result =
        position.outcome().map(|outcome| verdict::in_words(outcome.into(), None, &position, language));
    let mut answer = json!({"frames": frames, "winning_line": position.winning_line(), "result": result});
    merge(&mut answer, json!(LegalMoves::at(&position)));
    HttpResponse::Ok().json(answer)
}

async fn draw(given: Query<PositionQuery>) -> Result {
    let record = given.record()?;
    let board = BoardView::new(&record.position(), &record.transcript.moves);
    let mut response = HttpResponse::Ok();
    response.content_type("image/svg+xml").insert_header((header::CACHE_CONTROL, "public, max-age=86400"));
    Ok(response.body(picture::svg(&board, given.numbers)))
}
