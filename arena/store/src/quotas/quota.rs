//! What a role may use of the site.

use diesel::prelude::*;
use serde::Serialize;
use utoipa::ToSchema;

use crate::schema::quotas;

/// What a user may have, or what they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Queryable, Selectable, AsChangeset, Serialize, ToSchema)]
#[diesel(table_name = quotas)]
pub struct Quota {
    /// New versions, in any 24 hours.
    pub uploads_per_day: i32,
    /// A module counts once, however many versions have it.
    pub storage_mib: i32,
    pub queued_games: i32,
    /// The logs of their bots that are still kept.
    pub log_mib: i32,
}
