//! What a stream of a tournament's games needs, to send them in order and miss none.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer};
use diesel_async::RunQueryDsl;

use super::load::load_games;
use crate::schema::games;
use crate::{Access, Result, Store, StoredGame};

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
