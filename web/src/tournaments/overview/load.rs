//! Gathering a page's data, from the store or from a local run.

use arena_store::{Access, GameFilter, Status, Store};
use arena_tournaments::RunResults;
use serde_json::json;

use super::cross_table;
use super::data::{OverviewData, ShownGames};
use super::query::{EntrantSearch, OverviewQuery};
use super::view::{LATEST_GAMES, OPENINGS, TournamentView};
use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::lists::{tournament_row, tournament_terms};
use crate::shared::templates::merge;

const NIGHTS: i64 = 14;

impl ShownGames {
    async fn load(store: &Store, access: Access, query: OverviewQuery) -> Result<ShownGames> {
        let (latest, in_play) = tokio::join!(
            store.finished_games(GameFilter::Tournament { access, pair: None }, None, LATEST_GAMES as i64),
            store.games_in_play(Some(access), query.boards() as i64),
        );
        Ok(ShownGames { in_play: in_play?, latest: latest? })
    }
}

pub struct LocalRun<'a> {
    pub id: i64,
    pub results: &'a RunResults,
    pub seconds_left: Option<u64>,
}

impl TournamentView {
    pub async fn load(
        store: &Store,
        access: Access,
        query: OverviewQuery,
        search: &EntrantSearch,
        language: Language,
    ) -> Result<TournamentView> {
        let table = store.scoreboard(access).await?;
        let (query, shows_games) = (query.marking(search, &table.standings), table.tournament.shows_games());
        let tally = async {
            let Some(tally) = table.tally else {
                let shown = cross_table::entrants(table.tournament.format, &table.standings, query);
                return store.tally_among(access, &shown).await;
            };
            Ok(tally)
        };
        let games = async {
            if shows_games { ShownGames::load(store, access, query).await } else { Ok(ShownGames::default()) }
        };
        let openings = async {
            let after = query.openings.unwrap_or(0).try_into().unwrap_or(i32::MAX);
            match shows_games && !query.brief {
                true => store.results_by_opening(access, after, OPENINGS as i64 + 1).await,
                false => Ok(Vec::new()),
            }
        };
        let (tally, games, openings) = tokio::join!(tally, games, openings);
        let (tally, games, openings) = (tally?, games?, openings?);
        let nights = match table.tournament.nightly {
            Some(_) => store.nightly_runs(access, NIGHTS).await?,
            None => Vec::new(),
        };
        let mut tournament = tournament_row(&table.tournament, language);
        tournament["is_managed"] = access.is_manager().into();
        tournament["set_aside"] = json!(table.set_aside);
        let data = OverviewData {
            tournament,
            format: table.tournament.format,
            variant: table.tournament.conditions.variant,
            standings: &table.standings,
            tally: &tally,
            entrants: &table.entrants,
            faults: table.faults.iter().collect(),
            openings,
            nights,
        };
        Ok(TournamentView::new(data, games, query, search, language))
    }

    pub fn local(
        LocalRun { id, results, seconds_left }: LocalRun<'_>,
        games: ShownGames,
        query: OverviewQuery,
        search: &EntrantSearch,
        language: Language,
    ) -> TournamentView {
        let (plan, format, [played, game_count]) =
            (results.plan(), results.schedule().format(), results.progress());
        let mut tournament = json!({
            "id": id,
            "is_local": true,
            "name": plan.name,
            "status": if results.is_finished() { Status::Finished } else { Status::Running },
            "format": format,
            "round": results.schedule().round(),
            "seed": plan.seed,
            "shows_games": true,
            "shows_seed": true,
            "games_per_pair": plan.games_per_pair,
            "played": played,
            "game_count": game_count,
            "started_at": true,
            "finished_at": results.is_finished(),
        });
        merge(&mut tournament, tournament_terms(&plan.conditions, format, seconds_left, language));
        let mut openings = results.results_by_opening();
        openings.retain(|opening| Some(opening.first_game) > query.openings);
        let data = OverviewData {
            tournament,
            format,
            variant: plan.conditions.variant,
            standings: &results.standings(),
            tally: results.tally(),
            entrants: &[],
            faults: results.faults().map(|(faults, _)| faults).collect(),
            openings,
            nights: Vec::new(),
        };
        TournamentView::new(data, games, query, search, language)
    }
}
