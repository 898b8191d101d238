//! Who has blocked whom.

use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::{blocks, users};
use crate::{Result, Store, StoreRefusal, User};

impl Store {
    /// Those whom this user has blocked.
    pub async fn blocked(&self, user_id: i64) -> Result<Vec<User>> {
        let ids = blocks::table.filter(blocks::user_id.eq(user_id)).select(blocks::blocked_id);
        let blocked = users::table.filter(users::id.eq_any(ids)).order(users::name_key);
        Ok(blocked.select(User::as_select()).load(&mut self.connection().await?).await?)
    }
}

/// Refuses if one of `others` has blocked the user.
pub(crate) async fn refuse_if_blocked(
    connection: &mut AsyncPgConnection,
    user_id: i64,
    others: &[i64],
) -> Result<()> {
    if has_blocked(connection, others, user_id).await? { Err(StoreRefusal::Blocked.into()) } else { Ok(()) }
}

/// Whether any of `blockers` has.
pub(super) async fn has_blocked(
    connection: &mut AsyncPgConnection,
    blockers: &[i64],
    blocked_id: i64,
) -> Result<bool> {
    let block =
        blocks::table.filter(blocks::user_id.eq_any(blockers)).filter(blocks::blocked_id.eq(blocked_id));
    Ok(diesel::select(exists(block)).get_result(connection).await?)
}
