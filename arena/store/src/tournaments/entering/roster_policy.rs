//! A roster's rows, and who keeps which row and link when it is replaced.

use std::collections::{HashMap, HashSet};

use arena_tournaments::plan::RosterRow;
use diesel::prelude::*;

use crate::accounts::names;
use crate::schema::roster;
use crate::{Error, Result, random};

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

/// The file's rows with their accounts' ids, and then the `old` rows that it lacks, if somebody may still use them.
/// `accounts` has, by its key, each name of the file that exists: its id, and whether it is a guest's.
pub(super) fn merge_roster(
    file: &[RosterRow],
    old: Vec<StoredRosterRow>,
    accounts: &HashMap<String, (i64, bool)>,
) -> Result<Vec<StoredRosterRow>> {
    let named: HashSet<_> = accounts.values().map(|&(id, _)| id).collect();
    let unless_moved = |user_id: Option<i64>| user_id.filter(|id| !named.contains(id));
    let mut old: HashMap<_, _> = old.into_iter().map(|row| (roster_key(&row.id), row)).collect();
    let (mut rows, mut ids_by_account) = (Vec::new(), HashMap::new());
    for RosterRow { id, name, user } in file {
        let old = old.remove(&roster_key(id));
        let had = old.as_ref().and_then(|old| old.user_id);
        let refuse = |cause: &str| {
            let user = user.as_deref().unwrap_or_default();
            Err(Error::Invalid(format!("in the roster, {id} has the user `{user}`, but {cause}")))
        };
        let user_id = match user.as_deref().map(|user| accounts.get(&names::key(user))) {
            None => unless_moved(had),
            Some(Some(&(user_id, is_guest))) if !is_guest || had == Some(user_id) => Some(user_id),
            Some(_) => {
                return refuse(
                    "nobody has registered that name here; leave it empty, and send them their link",
                );
            }
        };
        if let Some(other) = user_id.and_then(|user_id| ids_by_account.insert(user_id, id)) {
            return refuse(&format!("{other} has that account too; keep one of them"));
        }
        let has_joined = had == user_id && old.as_ref().is_some_and(|old| old.has_joined);
        // Whoever loses a row knows its link.
        let kept = old.filter(|_| had.is_none() || had == user_id).map(|old| (old.code, old.unmatched_user));
        let (code, unmatched_user) = kept.map_or_else(|| random::code().map(|code| (code, None)), Ok)?;
        rows.push(StoredRosterRow {
            id: id.clone(),
            name: name.clone(),
            user_id,
            code,
            is_dropped: false,
            has_joined,
            unmatched_user,
        });
    }
    let dropped = old.into_values().filter(|row| match row.user_id {
        Some(_) => unless_moved(row.user_id).is_some(),
        None => !row.is_dropped,
    });
    rows.extend(dropped.map(|row| StoredRosterRow { is_dropped: true, ..row }));
    Ok(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_keeps_its_link_unless_it_changes_hands() {
        let row = |id: &str, user: Option<&str>| RosterRow {
            id: id.into(),
            name: String::new(),
            user: user.map(Into::into),
        };
        let old = [("a", Some(1)), ("b", Some(2)), ("c", Some(3))]
            .map(|(id, user)| StoredRosterRow::sample(id, user));
        let accounts = HashMap::from([("dee".into(), (4, false))]);
        let rows = merge_roster(&[row("A", None), row("b", Some("Dee"))], old.into(), &accounts).unwrap();
        let facts = rows
            .iter()
            .map(|row| (row.user_id, row.code.starts_with("code-"), row.has_joined, row.is_dropped));
        assert!(facts.eq([
            (Some(1), true, true, false),
            (Some(4), false, false, false),
            (Some(3), true, true, true)
        ]));
        for file in [&[row("a", Some("nobody"))][..], &[row("a", Some("dee")), row("b", Some("dee"))]] {
            assert!(merge_roster(file, Vec::new(), &accounts).is_err());
        }
    }
}
