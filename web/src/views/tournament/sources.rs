//! What the page is made from, in one shape whether it comes from the store or from a local run.

use arena_rules::Variant;
use arena_store::{Access, Entrant, GameFilter, Status, Store, StoredGame, Tournament};
use arena_tournaments::local::Scorebook;
use arena_tournaments::{Faults, Format, OpeningResults, Standings, Tally};
use serde_json::{Value, json};

use super::{LATEST_GAMES, OPENINGS, Search, TournamentView, Window, cross, in_words, row};
use crate::Site;
use crate::error::Result;
use crate::language::Language;
use crate::page::merge;

const NIGHTS: i64 = 14;

pub(super) struct Sources<'a> {
    /// With the fields of [`row`].
    pub tournament: Value,
    pub format: Format,
    pub variant: Variant,
    pub standings: &'a Standings,
    /// At least the part that the cross table shows.
    pub tally: &'a Tally,
    /// Empty for a local run, whose bots have no pages.
    pub entrants: &'a [Entrant],
    pub faults: Vec<&'a Faults>,
    pub openings: Vec<OpeningResults>,
    pub nights: Vec<Tournament>,
}

#[derive(Default)]
pub struct Games {
    pub in_play: Vec<StoredGame>,
    /// Finished, the latest first.
    pub latest: Vec<StoredGame>,
}

impl Games {
    async fn load(store: &Store, access: Access, window: Window) -> Result<Games> {
        let (latest, in_play) = tokio::join!(
            store.finished_games(GameFilter::Tournament { access, pair: None }, None, LATEST_GAMES as i64),
            store.games_in_play(Some(access), window.boards() as i64),
        );
        Ok(Games { in_play: in_play?, latest: latest? })
    }
}

pub struct LocalRun<'a> {
    pub id: i64,
    pub book: &'a Scorebook,
    pub seconds_left: Option<u64>,
}

impl TournamentView {
    pub async fn load(
        site: &Site,
        access: Access,
        window: Window,
        search: &Search,
        language: Language,
    ) -> Result<TournamentView> {
        let store = &site.store;
        let table = store.scoreboard(access).await?;
        let (window, shows_games) =
            (window.marking(search, &table.standings), table.tournament.shows_games());
        let tally = async {
            let Some(tally) = table.tally else {
                let shown = cross::entrants(table.tournament.format, &table.standings, window);
                return store.tally_among(access, &shown).await;
            };
            Ok(tally)
        };
        let games = async {
            if shows_games { Games::load(store, access, window).await } else { Ok(Games::default()) }
        };
        let openings = async {
            let after = window.openings.unwrap_or(0).try_into().unwrap_or(i32::MAX);
            match shows_games && !window.brief {
                true => store.results_by_opening(access, after, OPENINGS as i64 + 1).await,
                false => Ok(Vec::new()),
            }
        };
        let (tally, games, openings) = tokio::join!(tally, games, openings);
        let (tally, games, openings) = (tally?, games?, openings?);
        let nights = match table.tournament.nightly {
            Some(_) => store.nights(access, NIGHTS).await?,
            None => Vec::new(),
        };
        let mut tournament = row(&table.tournament, language);
        tournament["is_managed"] = access.is_manager().into();
        tournament["set_aside"] = json!(table.set_aside);
        let sources = Sources {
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
        Ok(TournamentView::new(sources, games, window, search, language))
    }

    pub fn local(
        LocalRun { id, book, seconds_left }: LocalRun<'_>,
        games: Games,
        window: Window,
        search: &Search,
        language: Language,
    ) -> TournamentView {
        let (plan, format, [played, game_count]) = (book.plan(), book.schedule().format(), book.progress());
        let mut tournament = json!({
            "id": id,
            "is_local": true,
            "name": plan.name,
            "status": if book.is_finished() { Status::Finished } else { Status::Running },
            "format": format,
            "round": book.schedule().round(),
            "seed": plan.seed,
            "shows_games": true,
            "shows_seed": true,
            "games_per_pair": plan.games_per_pair,
            "played": played,
            "game_count": game_count,
            "started_at": true,
            "finished_at": book.is_finished(),
        });
        merge(&mut tournament, in_words(&plan.conditions, format, seconds_left, language));
        let mut openings = book.results_by_opening();
        openings.retain(|opening| Some(opening.first_game) > window.openings);
        let sources = Sources {
            tournament,
            format,
            variant: plan.conditions.variant,
            standings: &book.standings(),
            tally: book.tally(),
            entrants: &[],
            faults: book.faults().map(|(faults, _)| faults).collect(),
            openings,
            nights: Vec::new(),
        };
        TournamentView::new(sources, games, window, search, language)
    }
}

impl Sources<'_> {
    /// The list of the games between two entrants, if the reader may see it.
    pub fn games_between(&self, [a, b]: [usize; 2]) -> Option<String> {
        let Sources { tournament, .. } = self;
        (tournament["shows_games"] == true)
            .then(|| format!("/games?tournament={}&a={a}&b={b}", tournament["id"]))
    }
}

/// How many entrants, from the first, play the rest and not each other.
pub(super) fn challengers(format: Format) -> usize {
    match format {
        Format::Gauntlet { challengers } => challengers,
        Format::Ladder => 1,
        _ => 0,
    }
}
