//! The bots of an account that is deleted. Their games and ratings stay, since those are their opponents' too.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::lookup::lock_bots;
use crate::ratings::pools::discard_fits_of_versions;
use crate::schema::{bots, named_versions};
use crate::{Result, Store};

/// Each takes the owner's id and new name. A bot's name there begins with `OWNER/`.
const RENAMING: [&str; 2] = [
    "UPDATE tournaments SET name = $2 || substr(name, strpos(name, '/')) WHERE organizer_id = $1 AND is_placement",
    "UPDATE entrants SET name = $2 || substr(name, strpos(name, '/'))
    WHERE version_id IN (SELECT id FROM named_versions WHERE owner_id = $1)",
];

/// The wait outlasts any game or pairing that was being made as the owner left. A module that is still in play
/// waits again. One that another user has uploaded too, or that a tournament depends on, stays for good.
const ERASING: &str = "
    WITH due AS (
        SELECT sha256, EXISTS (
            SELECT FROM named_versions AS version JOIN users ON users.id = owner_id
            WHERE version.sha256 = modules.sha256 AND (NOT is_deleted
                OR EXISTS (SELECT FROM entrants JOIN tournaments ON tournaments.id = tournament_id
                    WHERE version_id = version.id AND NOT is_placement)
                OR EXISTS (SELECT FROM entries JOIN versions AS listed ON listed.id = version_id
                    WHERE listed.bot_id = version.bot_id AND is_listed))
        ) AS is_needed, EXISTS (
            SELECT FROM versions AS version
            WHERE version.sha256 = modules.sha256 AND (
                EXISTS (SELECT FROM entrants JOIN tournaments ON tournaments.id = tournament_id
                    WHERE version_id = version.id AND finished_at IS NULL)
                OR EXISTS (SELECT FROM tables WHERE phase <> 'closed'
                    AND replace(state, '\\u0000', '\\u0001')::jsonb -> 'chairs' @> format('[{\"occupant\": {\"bot\": %s}}]', version.id)::jsonb))
        ) AS is_in_play
        FROM modules WHERE disowned_at < now() - interval '1 day'
    )
    UPDATE modules SET
        bytes = CASE WHEN is_needed OR is_in_play THEN bytes ELSE '' END,
        disowned_at = CASE WHEN is_in_play AND NOT is_needed THEN now() END
    FROM due WHERE due.sha256 = modules.sha256";

/// Must run in a transaction that has locked the bots.
pub(crate) async fn orphan_bots(
    connection: &mut AsyncPgConnection,
    owner_id: i64,
    new_name: &str,
) -> Result<()> {
    let own = named_versions::table.filter(named_versions::owner_id.eq(owner_id));
    let version_ids: Vec<i64> = own.select(named_versions::id).load(connection).await?;
    if version_ids.is_empty() {
        return Ok(());
    }
    diesel::update(bots::table.filter(bots::owner_id.eq(owner_id)))
        .set((bots::is_retired.eq(true), bots::is_open.eq(false), bots::is_shared.eq(false)))
        .execute(connection)
        .await?;
    for statement in RENAMING {
        let statement = diesel::sql_query(statement).bind::<BigInt, _>(owner_id);
        statement.bind::<Text, _>(new_name).execute(connection).await?;
    }
    let marking = diesel::sql_query(
        "UPDATE modules SET disowned_at = now() WHERE sha256 IN (SELECT sha256 FROM named_versions WHERE owner_id = $1)",
    );
    marking.bind::<BigInt, _>(owner_id).execute(connection).await?;
    discard_fits_of_versions(connection, version_ids).await
}

impl Store {
    pub(crate) async fn erase_orphaned_modules(&self) -> Result<()> {
        let erase = async |connection: &mut AsyncPgConnection| {
            lock_bots(connection).await?;
            Ok(diesel::sql_query(ERASING).execute(connection).await.map(drop)?)
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, erase).await
    }
}
