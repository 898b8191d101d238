//! What an invite link does for whoever opens it.

use diesel::prelude::*;
use serde::Serialize;
use utoipa::ToSchema;

use super::roster_policy::{StoredRosterRow, roster_key};
use crate::{Result, StoreRefusal};

/// Whose row of a roster it is.
#[derive(Clone, Debug, PartialEq, Eq, Queryable, Serialize, ToSchema)]
pub struct RosterPlace {
    pub id: String,
    pub name: String,
}

/// What a link would do for whoever has opened it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Invitation {
    /// They belong to the tournament already.
    Joined,
    /// It has no roster.
    Open,
    /// It is the link that the whole roster shares.
    AsksForId,
    For(RosterPlace),
}

pub(super) struct SharedCode {
    pub code: String,
    /// If not, only the rows of the roster have links.
    pub is_used: bool,
}

/// [`Invitation::Open`] is also the answer for one who is a member already. A wrong code gets the same refusal as a
/// tournament that does not exist.
pub(super) fn judge_link(
    rows: &[StoredRosterRow],
    shared: Option<SharedCode>,
    user_id: Option<i64>,
    code: &str,
    roster_id: Option<&str>,
) -> Result<Invitation> {
    let is_given = |stored: &str| stored.eq_ignore_ascii_case(code.trim());
    let shared = shared.filter(|shared| is_given(&shared.code));
    let own = rows.iter().find(|row| row.user_id.is_some() && row.user_id == user_id);
    let asked_id = roster_id.map(roster_key).filter(|id| !id.is_empty());
    let row = match (rows.iter().find(|row| is_given(&row.code)), shared) {
        (Some(row), _) if asked_id.as_ref().is_some_and(|asked| *asked != roster_key(&row.id)) => {
            return Err(StoreRefusal::NotOnRoster.into());
        }
        (Some(row), _) => row,
        (None, None) => return Err(StoreRefusal::WrongInviteCode.into()),
        (None, Some(_)) if rows.is_empty() => return Ok(Invitation::Open),
        (None, Some(_)) if own.is_some() => return Ok(Invitation::Joined),
        (None, Some(SharedCode { is_used: false, .. })) => return Err(StoreRefusal::NeedsOwnLink.into()),
        (None, Some(_)) => {
            let Some(asked) = asked_id else { return Ok(Invitation::AsksForId) };
            let free = rows.iter().find(|row| row.user_id.is_none() && roster_key(&row.id) == asked);
            free.ok_or(StoreRefusal::NotOnRoster)?
        }
    };
    match own {
        Some(own) if own.id == row.id => Ok(Invitation::Joined),
        _ if row.user_id.is_some() => Err(StoreRefusal::RowIsTaken.into()),
        Some(own) => Err(StoreRefusal::HasAnotherRow { id: own.id.clone() }.into()),
        None => Ok(Invitation::For(RosterPlace { id: row.id.clone(), name: row.name.clone() })),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_one_free_row_to_one_who_has_none() {
        let rows = [StoredRosterRow::sample("a", Some(1)), StoredRosterRow::sample("b", None)];
        let judge = |user_id, code, roster_id, is_used| {
            let shared = SharedCode { code: "all".into(), is_used };
            judge_link(&rows, Some(shared), Some(user_id), code, roster_id).map_err(|error| error.to_string())
        };
        let free = Ok(Invitation::For(RosterPlace { id: "b".into(), name: String::new() }));
        assert_eq!(judge(2, " CODE-B", None, false), free);
        assert_eq!(judge(2, "all", Some("B"), true), free);
        assert_eq!(judge(2, "all", None, true), Ok(Invitation::AsksForId));
        assert_eq!(judge(1, "code-a", None, false), Ok(Invitation::Joined));
        for (answer, refusal) in [
            (judge(2, "code-a", None, false), StoreRefusal::RowIsTaken),
            (judge(1, "code-b", None, false), StoreRefusal::HasAnotherRow { id: "a".into() }),
            (judge(2, "all", Some("a"), true), StoreRefusal::NotOnRoster),
            (judge(2, "all", Some("b"), false), StoreRefusal::NeedsOwnLink),
            (judge(2, "guess", None, true), StoreRefusal::WrongInviteCode),
        ] {
            assert_eq!(answer, Err(refusal.to_string()));
        }
    }
}
