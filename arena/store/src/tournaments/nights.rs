//! The copies that a nightly tournament has started.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use super::{Access, Row, Tournament, with_details};
use crate::schema::tournaments;
use crate::{Result, Store};

impl Store {
    /// Latest first. Whoever may see a nightly tournament may see its nights.
    pub async fn nights(&self, access: Access, limit: i64) -> Result<Vec<Tournament>> {
        let nights = with_details().filter(tournaments::series_id.eq(access.id())).select(Row::as_select());
        let rows: Vec<Row> =
            nights.order(tournaments::id.desc()).limit(limit).load(&mut self.connection().await?).await?;
        rows.into_iter().map(|row| row.read(access.is_manager())).collect()
    }
}
