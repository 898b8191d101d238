//! What many queries share.

use std::time::Duration;

use diesel::pg::data_types::PgInterval;
use diesel::prelude::*;
use diesel::sql_types::BigInt;

/// A row of one column, `id`.
#[derive(QueryableByName)]
pub(crate) struct Id {
    #[diesel(sql_type = BigInt)]
    pub id: i64,
}

pub(crate) fn interval(time: Duration) -> PgInterval {
    PgInterval::from_microseconds(time.as_micros() as i64)
}
