//! Finding listed games, latest first. A page costs the same however many games are stored, but for those between a
//! person and a bot, which are looked for among the person's, and those of one version, among its bot's later games.

use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::{Color, Game};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Nullable, SmallInt, Timestamptz};
use diesel_async::RunQueryDsl;

use super::load::load_games;
use super::search_keys::{SearchKeys, kind_of};
use crate::database::sql::Id;
use crate::schema::games;
use crate::{Result, Store, StoredGame, User, Version};

/// What is left empty may be anything.
#[derive(Clone, Debug, Default)]
pub struct GameSearch {
    pub person: Option<User>,
    /// Any version stands for its bot, unless `is_one_version`.
    pub bot: Option<Version>,
    pub is_one_version: bool,
    pub games: Vec<Game>,
    pub outcome: Option<SearchOutcome>,
    pub ending: Option<Ending>,
    /// It ended at this moment or later.
    pub from: Option<DateTime<Utc>>,
    /// It ended before this moment.
    pub until: Option<DateTime<Utc>>,
    /// If this user is the person, their games at tables that are not public are found too.
    pub reader_id: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchOutcome {
    Is(GameResult),
    /// By the person, or else by the bot.
    Won,
    Lost,
}

impl GameSearch {
    /// Those that fit, for a player who had this colour.
    fn kinds(&self, color: Color) -> Vec<i16> {
        let wanted = self.outcome.map(|outcome| match outcome {
            SearchOutcome::Is(result) => result,
            SearchOutcome::Won => GameResult::win_for(color),
            SearchOutcome::Lost => GameResult::win_for(!color),
        });
        let results =
            GameResult::ALL.into_iter().filter(|&result| wanted.is_none_or(|wanted| wanted == result));
        let endings =
            Ending::ALL.into_iter().filter(|&ending| self.ending.is_none_or(|wanted| wanted == ending));
        let verdicts =
            results.flat_map(|result| endings.clone().map(move |ending| Verdict { result, ending }));
        let games = if self.games.is_empty() { &Game::ALL[..] } else { &self.games };
        verdicts.flat_map(|verdict| games.iter().map(move |&game| kind_of(game, verdict))).collect()
    }
}

impl Store {
    /// From the one after the game `before`.
    pub async fn search_games(
        &self,
        search: &GameSearch,
        before: Option<i64>,
        limit: i64,
    ) -> Result<Vec<StoredGame>> {
        let connection = &mut *self.connection().await?;
        let mut bound = search.until.map(|until| (until, 0));
        let own_id =
            search.person.as_ref().map(SearchKeys::person).filter(|&id| Some(id) == search.reader_id);
        if let Some(id) = before {
            let is_own = games::black_user_id.eq(own_id).or(games::white_user_id.eq(own_id));
            let is_shown = games::is_listed.nullable().or(is_own);
            let listed = games::table.find(id).filter(is_shown).select((games::finished_at, games::id));
            let Some(last) = listed.first(connection).await.optional()? else { return Ok(Vec::new()) };
            bound = Some(bound.map_or(last, |bound: (DateTime<Utc>, i64)| bound.min(last)));
        }
        let mut players =
            search.person.iter().map(SearchKeys::person).chain(search.bot.iter().map(SearchKeys::bot));
        let (player, opponent) = (players.next(), players.next());
        let version = search.bot.as_ref().filter(|_| search.is_one_version);
        let runs = match player {
            None => latest_of_each_kind("$1", "is_listed"),
            Some(_) => [("$1", "black", "white"), ("$2", "white", "black")]
                .map(|(kinds, own, other)| {
                    let mut by_player = format!("{own}_player = $3 AND ($4 IS NULL OR {other}_player = $4)");
                    if version.is_some() {
                        let bot = if search.person.is_some() { other } else { own };
                        by_player += &format!(" AND {bot}_version_id = $9");
                    }
                    let run = |scope| latest_of_each_kind(kinds, &format!("{scope} AND {by_player}"));
                    let unlisted = own_id.map(|_| run("NOT is_listed AND at_table IS NOT NULL"));
                    std::iter::once(run("is_listed")).chain(unlisted).collect::<Vec<_>>().join(" UNION ")
                })
                .join(" UNION "),
        };
        let query = format!("SELECT id FROM ({runs}) AS found ORDER BY finished_at DESC, id DESC LIMIT $8");
        let found: Vec<Id> = diesel::sql_query(query)
            .bind::<Array<SmallInt>, _>(search.kinds(Color::Black))
            .bind::<Array<SmallInt>, _>(search.kinds(Color::White))
            .bind::<Nullable<BigInt>, _>(player)
            .bind::<Nullable<BigInt>, _>(opponent)
            .bind::<Nullable<Timestamptz>, _>(search.from.max(version.map(|version| version.created_at)))
            .bind::<Nullable<Timestamptz>, _>(bound.map(|(moment, _)| moment))
            .bind::<BigInt, _>(bound.map_or(0, |(_, id)| id))
            .bind::<BigInt, _>(limit)
            .bind::<Nullable<BigInt>, _>(version.map(|version| version.id))
            .load(connection)
            .await?;
        load_games(connection, found.into_iter().map(|row| row.id).collect()).await
    }
}

fn latest_of_each_kind(kinds: &str, condition: &str) -> String {
    format!(
        "SELECT run.* FROM unnest({kinds}) AS wanted, LATERAL (
            SELECT finished_at, id FROM games WHERE {condition} AND kind = wanted
                AND finished_at >= coalesce($5, '-infinity') AND (finished_at, id) < (coalesce($6, 'infinity'), $7)
            ORDER BY finished_at DESC, id DESC LIMIT $8
        ) AS run"
    )
}
