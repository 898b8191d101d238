//! The bots that the organizer listed, as against those that were entered later.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::Access;
use crate::schema::entries;
use crate::{Result, Store};

impl Store {
    /// So many of the first entrants are from the file, and cannot be withdrawn.
    pub async fn listed_bots(&self, access: Access) -> Result<usize> {
        let listed = entries::table.filter(entries::tournament_id.eq(access.id())).filter(entries::is_listed);
        Ok(listed.count().get_result::<i64>(&mut self.connection().await?).await? as usize)
    }
}
