//! What a reader may do with a tournament.

use crate::{Result, Role, StoreRefusal, User};

/// Proof that a reader may see a tournament. All visitors have equal ones, and so have all who manage it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    id: i64,
    is_manager: bool,
    is_private: bool,
}

impl Access {
    pub(crate) fn full(id: i64) -> Access {
        Access { id, is_manager: true, is_private: true }
    }

    pub(super) fn new(id: i64, is_manager: bool, is_private: bool) -> Access {
        Access { id, is_manager, is_private }
    }

    pub fn id(self) -> i64 {
        self.id
    }

    /// The reader is its organizer, or an admin.
    pub fn is_manager(self) -> bool {
        self.is_manager
    }

    /// It is more than a visitor has, and so can be lost.
    pub fn is_personal(self) -> bool {
        self.is_manager || self.is_private
    }

    /// The tournament's id, for one who may run it.
    pub(crate) fn managed_id(self) -> Result<i64> {
        if self.is_manager { Ok(self.id) } else { Err(StoreRefusal::NotTheOrganizer.into()) }
    }
}

pub(super) fn manages(reader: Option<&User>, (organizer_id, is_placement): (i64, bool)) -> bool {
    reader.is_some_and(|reader| match reader.role {
        Role::Admin => true,
        Role::Organizer => reader.id == organizer_id && !is_placement,
        Role::Player | Role::Guest => false,
    })
}
