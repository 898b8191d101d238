//! A running `arena serve`.

use chrono::{DateTime, Utc};
use diesel::prelude::*;

use crate::schema::servers;
use crate::{Result, random};

#[derive(Clone, Debug, Queryable, Selectable, Insertable)]
#[diesel(table_name = servers)]
pub struct Server {
    pub(super) id: i64,
    pub address: String,
    pub started_at: DateTime<Utc>,
}

impl Server {
    pub fn starting_at(address: String) -> Result<Server> {
        Ok(Server { id: random::id()?, address, started_at: Utc::now() })
    }
}
