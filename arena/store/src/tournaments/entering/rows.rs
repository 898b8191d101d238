//! Entries and rows of a roster, as they are stored.

use diesel::prelude::*;

use crate::schema::roster;

#[derive(Queryable)]
pub(super) struct StoredEntry {
    pub id: i64,
    pub version_id: i64,
    pub is_pinned: bool,
    pub is_listed: bool,
    pub is_by_owner: bool,
    pub bot_id: i64,
    pub owner_id: i64,
}

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = roster, treat_none_as_default_value = false)]
pub(crate) struct StoredRosterRow {
    pub id: String,
    pub name: String,
    pub user_id: Option<i64>,
    pub code: String,
    pub is_dropped: bool,
    pub has_joined: bool,
    pub unmatched_user: Option<String>,
}

/// As ids are compared.
pub(super) fn roster_key(id: &str) -> String {
    id.trim().to_lowercase()
}

#[cfg(test)]
impl StoredRosterRow {
    /// Its code is `code-ID`.
    pub fn sample(id: &str, user_id: Option<i64>) -> StoredRosterRow {
        let (id, name, code) = (id.into(), String::new(), format!("code-{id}"));
        StoredRosterRow {
            id,
            name,
            user_id,
            code,
            is_dropped: false,
            has_joined: user_id.is_some(),
            unmatched_user: None,
        }
    }
}
