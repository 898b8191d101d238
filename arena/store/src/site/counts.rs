//! Figures for monitoring.

use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;

use crate::{Result, Store};

/// What the whole site is doing. Nothing here counts what has ended.
#[derive(Clone, Copy, Debug, QueryableByName)]
pub struct SiteCounts {
    #[diesel(sql_type = BigInt)]
    pub queued_games: i64,
    #[diesel(sql_type = BigInt)]
    pub set_aside_games: i64,
    #[diesel(sql_type = BigInt)]
    pub running_tournaments: i64,
    #[diesel(sql_type = BigInt)]
    pub open_tables: i64,
    #[diesel(sql_type = BigInt)]
    pub connections: i64,
    #[diesel(sql_type = BigInt)]
    pub database_bytes: i64,
}

impl Store {
    pub async fn site_counts(&self) -> Result<SiteCounts> {
        let query = diesel::sql_query(
            "SELECT coalesce(sum(queued), 0) AS queued_games, count(*) AS running_tournaments,
                (SELECT count(*) FROM queue WHERE is_set_aside) AS set_aside_games,
                (SELECT count(*) FROM tables WHERE phase <> 'closed') AS open_tables,
                (SELECT count(*) FROM connections) AS connections,
                pg_database_size(current_database()) AS database_bytes
            FROM tournaments WHERE finished_at IS NULL AND status = 'running'",
        );
        Ok(query.get_result(&mut self.connection().await?).await?)
    }
}
