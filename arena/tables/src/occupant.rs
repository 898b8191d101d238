use serde::{Deserialize, Serialize};

/// Who has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occupant {
    /// A user's id.
    Person(i64),
    /// A version's id.
    Bot(i64),
}

impl Occupant {
    pub fn person(self) -> Option<i64> {
        if let Occupant::Person(id) = self { Some(id) } else { None }
    }

    pub fn bot(self) -> Option<i64> {
        if let Occupant::Bot(id) = self { Some(id) } else { None }
    }
}
