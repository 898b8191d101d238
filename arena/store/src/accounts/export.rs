//! A user's own data, to download.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Json};
use diesel_async::RunQueryDsl;
use serde_json::Value;

use crate::{Result, Store, User};

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = Json)]
    document: Value,
}

impl Store {
    /// All that is kept about a user, as of one moment, but for secrets' hashes, games' moves and modules.
    pub async fn personal_data(&self, user: &User) -> Result<Value> {
        let query = diesel::sql_query(include_str!("export.sql")).bind::<BigInt, _>(user.id);
        Ok(query.get_result::<Row>(&mut self.connection().await?).await?.document)
    }
}
