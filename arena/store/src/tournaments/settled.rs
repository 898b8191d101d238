use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer};
use diesel_async::RunQueryDsl;

use super::Access;
use crate::{Result, Store};

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = Integer)]
    number: i32,
}

impl Store {
    /// Games end out of order. Up to this number, none is still to be played.
    pub async fn settled_games(&self, access: Access) -> Result<i32> {
        let query = diesel::sql_query(
            "SELECT coalesce(
                (SELECT min(number) - 1 FROM queue WHERE tournament_id = $1),
                (SELECT max(number) FROM games WHERE tournament_id = $1),
                0) AS number",
        );
        let query = query.bind::<BigInt, _>(access.id());
        Ok(query.get_result::<Row>(&mut self.connection().await?).await?.number)
    }
}
