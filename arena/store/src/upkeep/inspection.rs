use diesel::dsl::sql;
use diesel::sql_types::{Bool, Integer};
use diesel_async::{AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};

use crate::{Database, Result, migrations};

/// A look at a database that, unlike opening a store, changes nothing in it.
pub struct Inspection {
    /// Of the Postgres server.
    pub major_version: u32,
    pub has_tables: bool,
    pub is_an_arena: bool,
    connection: AsyncPgConnection,
}

impl Inspection {
    pub async fn of(database: &Database) -> Result<Inspection> {
        Inspection::through(database.connect().await?).await
    }

    /// No arena can start on the database while this is held.
    pub async fn exclusive(database: &Database) -> Result<Inspection> {
        let mut connection = database.connect().await?;
        migrations::lock(&mut connection).await?;
        Inspection::through(connection).await
    }

    async fn through(mut connection: AsyncPgConnection) -> Result<Inspection> {
        let facts = diesel::select((
            sql::<Integer>("current_setting('server_version_num')::integer / 10000"),
            sql::<Bool>("EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema())"),
            sql::<Bool>("to_regclass('pools') IS NOT NULL AND to_regclass('games') IS NOT NULL"),
        ));
        let (major, has_tables, is_an_arena): (i32, _, _) = facts.get_result(&mut connection).await?;
        Ok(Inspection { major_version: major.cast_unsigned(), has_tables, is_an_arena, connection })
    }

    /// Gives the planner its statistics, which a backup does not hold.
    pub async fn analyze(&mut self) -> Result<()> {
        Ok(self.connection.batch_execute("ANALYZE").await?)
    }
}
