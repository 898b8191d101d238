//! The one lock on all bots.

use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};

use crate::Result;

/// Until the transaction ends, so that versions get different numbers and two submissions cannot deadlock.
pub(crate) async fn lock_bots(connection: &mut AsyncPgConnection) -> Result<()> {
    Ok(connection.batch_execute("SELECT pg_advisory_xact_lock(hashtext('arena bots'))").await?)
}
