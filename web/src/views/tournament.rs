use arena_rules::{Position, Variant};
use arena_store::{Access, Entrant, GameFilter, Store, StoredGame, Tournament};
use arena_tournaments::local::Scorebook;
use arena_tournaments::{Standing, points};
use serde_json::{Value, json};

use super::board::BoardView;
use super::standings::{self, halves};
use super::{conditions, game};
use crate::error::Result;
use crate::language::Language;

pub const LATEST_GAMES: i64 = 10;

/// The lines of a list of tournaments.
pub fn rows(tournaments: &[Tournament], language: Language) -> Vec<Value> {
    tournaments.iter().map(|tournament| row(tournament, language)).collect()
}

pub fn row(tournament: &Tournament, language: Language) -> Value {
    let mut row = json!(tournament);
    row["variant"] = conditions::variant(tournament.conditions.variant, language).into();
    row["conditions"] = conditions::limits(&tournament.conditions, language).into();
    row
}

/// All that changes while a tournament runs.
pub struct TournamentView {
    pub values: Value,
    pub is_finished: bool,
    pub entrants: Vec<Entrant>,
    variant: Variant,
    language: Language,
    /// A game in play, or else the last one finished.
    pub featured: Option<StoredGame>,
}

impl TournamentView {
    pub async fn load(store: &Store, access: Access, language: Language) -> Result<TournamentView> {
        let table = store.scoreboard(access).await?;
        let (mut latest, mut in_play) = (Vec::new(), Vec::new());
        if table.tournament.shows_games() {
            latest = store
                .finished_games(GameFilter::Tournament { access, pair: None }, None, LATEST_GAMES)
                .await?;
            in_play = store.games_in_play(Some(access), 1).await?;
        }
        let link = |row: &Standing| {
            let bot = &table.entrants[row.entrant].bot;
            Some(format!("/bots/{}?version={}&table={}", bot.bot(), bot.number, table.tournament.pool_id))
        };
        let values = json!({
            "tournament": row(&table.tournament, language),
            "table": standings::table(&table.standings, link),
            "faults": table.faults,
            "warnings": table.tournament.warnings,
            "cross": table.cross_table().map(cross_cells),
            "latest": game::rows(&latest, language),
        });
        let featured = in_play.pop().or(latest.into_iter().next());
        Ok(TournamentView {
            values,
            is_finished: table.tournament.finished_at.is_some(),
            variant: table.tournament.conditions.variant,
            entrants: table.entrants,
            language,
            featured,
        })
    }

    /// A run on this machine, under this id.
    pub fn local(
        id: i64,
        book: &Scorebook,
        latest: Vec<StoredGame>,
        in_play: Option<StoredGame>,
        language: Language,
    ) -> TournamentView {
        let (plan, table) = (book.plan(), book.standings());
        let [played, game_count] = book.progress();
        let (is_finished, variant) = (book.is_finished(), plan.conditions.variant);
        let values = json!({
            "tournament": {
                "id": id,
                "name": plan.name,
                "variant": conditions::variant(variant, language),
                "conditions": conditions::limits(&plan.conditions, language),
                "seed": plan.seed,
                "games_per_pair": plan.games_per_pair,
                "played": played,
                "game_count": game_count,
                "finished_at": is_finished,
            },
            "table": standings::table(&table, |_| None),
            "faults": book.faults().map(|(faults, _)| faults).collect::<Vec<_>>(),
            "warnings": plan.warnings,
            "cross": table.cross_table(book.tally()).map(cross_cells),
            "latest": game::rows(&latest, language),
        });
        let featured = in_play.or(latest.into_iter().next());
        TournamentView { values, is_finished, entrants: Vec::new(), variant, language, featured }
    }

    /// The values, with a board that shows the featured game or, before there is one, the start.
    pub fn with_stage(mut self) -> Value {
        self.values["viewer"] = match &self.featured {
            Some(featured) => game::viewer(featured, None, self.language),
            None => json!({"game": null, "board": BoardView::new(&Position::new(self.variant), &[])}),
        };
        self.values
    }
}

fn cross_cells(scores: Vec<Vec<[u64; 3]>>) -> Vec<Vec<Value>> {
    let cell = |score @ [wins, draws, losses]: [u64; 3]| {
        json!({
            "points": halves(points(score)),
            "games": wins + draws + losses,
            "record": score,
            "lead": if wins > losses { "ahead" } else if wins < losses { "behind" } else { "level" },
        })
    };
    scores.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
}
