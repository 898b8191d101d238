//! Lists of the games of a tournament, a bot or a person.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::load::load_games;
use crate::database::sql::Id;
use crate::schema::{games, queue, tournaments};
use crate::tournaments::visibility::is_visible_to;
use crate::{Access, GameSearch, Result, Store, StoredGame, User, Version};

/// Whose latest games to list. [`Store::search_games`] finds others.
#[derive(Clone, Copy, Debug)]
pub enum GameFilter<'a> {
    /// Those of a tournament, or only of the entrants at these two positions in it.
    Tournament {
        access: Access,
        pair: Option<[i32; 2]>,
    },
    /// Versions of one bot.
    PlayedBy(&'a [Version]),
    Person(&'a User),
}

/// What a stream of a tournament's games needs, to send them in order and miss none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, QueryableByName)]
pub struct CompletedGames {
    /// Games end out of order. Up to this number, none is still to be played.
    #[diesel(sql_type = Integer)]
    pub through: i32,
    /// Each may have queued games again, below an earlier `through`.
    #[diesel(sql_type = Integer)]
    pub reinstatements: i32,
}

impl Store {
    /// From the one after the game `before`: a tournament's by their numbers, and others latest first.
    pub async fn finished_games(
        &self,
        filter: GameFilter<'_>,
        before: Option<i64>,
        limit: i64,
    ) -> Result<Vec<StoredGame>> {
        let search = match filter {
            GameFilter::Tournament { access, pair } => {
                self.check_games(access).await?;
                let (connection, before) = (&mut *self.connection().await?, before.unwrap_or(i64::MAX));
                let ids = latest_in_tournament(connection, access.id(), pair, before, limit).await?;
                return load_games(connection, ids).await;
            }
            GameFilter::PlayedBy([version]) => {
                let (connection, before) = (&mut *self.connection().await?, before.unwrap_or(i64::MAX));
                let ids = latest_of_version(connection, version.id, before, limit).await?;
                return load_games(connection, ids).await;
            }
            GameFilter::PlayedBy(versions) => {
                GameSearch { bot: versions.first().cloned(), ..GameSearch::default() }
            }
            GameFilter::Person(user) => GameSearch { person: Some(user.clone()), ..GameSearch::default() },
        };
        self.search_games(&search, before, limit).await
    }

    /// A tournament's finished games in schedule order, from the one after number `after`.
    pub async fn tournament_games(&self, access: Access, after: i32, limit: i64) -> Result<Vec<StoredGame>> {
        self.check_games(access).await?;
        let query = games::table.filter(games::tournament_id.eq(access.id())).filter(games::number.gt(after));
        let mut connection = self.connection().await?;
        let ids = query.order(games::number).limit(limit).select(games::id).load(&mut connection).await?;
        load_games(&mut connection, ids).await
    }

    /// The games whose moves are being published, in one tournament or in all whose games are listed.
    pub async fn games_in_play(&self, tournament: Option<Access>, limit: i64) -> Result<Vec<StoredGame>> {
        let mut query =
            queue::table.filter(queue::on_show.and(queue::record.is_null())).select(queue::id).into_boxed();
        // As a sum, so that the planner follows the index of the few on show, and not that of a whole tournament.
        let its_tournament = queue::tournament_id + 0;
        if let Some(access) = tournament {
            self.check_games(access).await?;
            query = query.filter(its_tournament.eq(access.id()));
        } else {
            let open = tournaments::table.filter(tournaments::finished_at.is_null());
            let open = open.filter(tournaments::is_secret.eq(false)).filter(is_visible_to(None));
            query = query.filter(its_tournament.eq_any(open.select(tournaments::id)));
        }
        let mut connection = self.connection().await?;
        let ids = query.order(queue::id).limit(limit).load(&mut connection).await?;
        load_games(&mut connection, ids).await
    }

    pub async fn completed_games(&self, access: Access) -> Result<CompletedGames> {
        let query = diesel::sql_query(
            "SELECT reinstatements, coalesce(
                (SELECT min(number) - 1 FROM queue WHERE tournament_id = $1),
                (SELECT max(number) FROM games WHERE tournament_id = $1),
                0) AS through
             FROM setups WHERE tournament_id = $1",
        );
        Ok(query.bind::<BigInt, _>(access.id()).get_result(&mut self.connection().await?).await?)
    }

    /// The games up to number `through` that were queued after the game with the id `after`, in the order of their
    /// ids. Without that id, it is the game of that number, or the last before it.
    pub async fn requeued_games(
        &self,
        access: Access,
        through: i32,
        after: Option<i64>,
        limit: i64,
    ) -> Result<Vec<StoredGame>> {
        self.check_games(access).await?;
        let connection = &mut *self.connection().await?;
        let passed =
            games::table.filter(games::tournament_id.eq(access.id())).filter(games::number.le(through));
        let last = passed.order(games::number.desc()).select(games::id);
        let after = match after {
            Some(id) => id,
            None => last.first(connection).await.optional()?.unwrap_or(i64::MAX),
        };
        let later = passed.filter(games::id.gt(after)).order(games::id).limit(limit);
        let ids = later.select(games::id).load(connection).await?;
        load_games(connection, ids).await
    }
}

async fn latest_in_tournament(
    connection: &mut AsyncPgConnection,
    id: i64,
    pair: Option<[i32; 2]>,
    before: i64,
    limit: i64,
) -> Result<Vec<i64>> {
    let own = games::table.filter(games::tournament_id.eq(id));
    // By the id alone, since a planner that has not heard of the tournament would rather walk its games.
    let named = games::table.find(before).select((games::tournament_id, games::number));
    let named: Option<(Option<i64>, i32)> = named.get_result(connection).await.optional()?;
    let boundary = named.filter(|&(its, _)| its == Some(id)).map_or(i32::MAX, |(_, number)| number);
    let mut query = own.filter(games::number.lt(boundary)).into_boxed();
    if let Some(pair) = pair {
        query = query.filter(games::black.eq_any(pair).and(games::white.eq_any(pair)));
    }
    Ok(query.order(games::number.desc()).limit(limit).select(games::id).load(connection).await?)
}

async fn latest_of_version(
    connection: &mut AsyncPgConnection,
    id: i64,
    before: i64,
    limit: i64,
) -> Result<Vec<i64>> {
    // As a range, and ordered as the index is, so that the planner cannot choose to walk all games by id.
    let [black, white] = ["black_version_id", "white_version_id"].map(|column| {
        format!(
            "(SELECT id FROM games WHERE is_listed AND {column} >= $1 AND ({column}, id) < ($1, $2)
              ORDER BY {column} DESC, id DESC LIMIT $3)"
        )
    });
    let query =
        diesel::sql_query(format!("{black} UNION {white} ORDER BY id DESC LIMIT $3")).bind::<BigInt, _>(id);
    let rows: Vec<Id> = query.bind::<BigInt, _>(before).bind::<BigInt, _>(limit).load(connection).await?;
    Ok(rows.into_iter().map(|row| row.id).collect())
}
