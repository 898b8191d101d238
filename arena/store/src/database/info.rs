use diesel::dsl::sql;
use diesel::sql_types::{Bool, Integer};
use diesel_async::RunQueryDsl;

use crate::{Database, Result};

/// A look at a database that, unlike opening a store, changes nothing in it.
pub struct DatabaseInfo {
    /// Of the Postgres server.
    pub major_version: u32,
    pub is_an_arena: bool,
}

impl DatabaseInfo {
    pub async fn of(database: &Database) -> Result<DatabaseInfo> {
        let facts = diesel::select((
            sql::<Integer>("current_setting('server_version_num')::integer / 10000"),
            sql::<Bool>("to_regclass('pools') IS NOT NULL AND to_regclass('games') IS NOT NULL"),
        ));
        let (major, is_an_arena): (i32, _) = facts.get_result(&mut database.connect().await?).await?;
        Ok(DatabaseInfo { major_version: major.cast_unsigned(), is_an_arena })
    }
}
