//! Where a message is said.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ChatRoom {
    Lobby,
    Table(i64),
}

impl ChatRoom {
    pub(super) fn name(self) -> String {
        match self {
            ChatRoom::Lobby => "lobby".into(),
            ChatRoom::Table(id) => format!("table {id}"),
        }
    }
}
