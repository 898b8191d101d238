//! Idempotency keys, with which a submission can be sent again and make no second tournament.

use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::submissions;
use crate::{Error, Result, Store, StoreRefusal, User};

const MAX_KEY_BYTES: usize = 255;

/// An idempotency key, with a hash of all that was sent under it.
#[derive(Clone, Debug)]
pub struct IdempotentRequest {
    pub key: String,
    pub digest: String,
}

impl Store {
    /// The tournament that this request has already made. Asking first saves checking its files again.
    pub async fn tournament_made_by(
        &self,
        organizer: &User,
        request: &IdempotentRequest,
    ) -> Result<Option<i64>> {
        made_by(&mut *self.connection().await?, organizer, request).await
    }
}

/// Holds the key until the transaction ends, and returns the tournament that it has made already.
pub(super) async fn lock(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    request: &IdempotentRequest,
) -> Result<Option<i64>> {
    let turn = diesel::sql_query("SELECT pg_advisory_xact_lock(hashtextextended($1, $2))");
    turn.bind::<Text, _>(checked_key(request)?).bind::<BigInt, _>(organizer.id).execute(connection).await?;
    made_by(connection, organizer, request).await
}

pub(super) async fn save(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    IdempotentRequest { key, digest }: &IdempotentRequest,
    id: i64,
) -> Result<()> {
    let sent = (submissions::key.eq(key), submissions::digest.eq(digest));
    let row = (submissions::organizer_id.eq(organizer.id), sent, submissions::tournament_id.eq(id));
    diesel::insert_into(submissions::table).values(row).execute(connection).await?;
    Ok(())
}

fn checked_key(request: &IdempotentRequest) -> Result<&str> {
    let key = &request.key;
    if (1..=MAX_KEY_BYTES).contains(&key.len()) && !key.contains(char::is_control) {
        return Ok(key);
    }
    Err(Error::Invalid(format!("an idempotency key is one line of 1 to {MAX_KEY_BYTES} bytes")))
}

async fn made_by(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    request: &IdempotentRequest,
) -> Result<Option<i64>> {
    let earlier = submissions::table.find((organizer.id, checked_key(request)?));
    let earlier = earlier.select((submissions::tournament_id, submissions::digest));
    match earlier.first::<(i64, String)>(connection).await.optional()? {
        Some((id, digest)) if digest != request.digest => Err(StoreRefusal::KeyReused { id }.into()),
        found => Ok(found.map(|(id, _)| id)),
    }
}
