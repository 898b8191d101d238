use arena_referee::Seat;
use arena_tables::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    Seated(Seat),
    /// The seat is theirs, but a newer tab has it.
    Displaced,
    Challenged,
    Watching,
}

impl Viewpoint {
    pub const COUNT: usize = 5;

    pub fn of(table: &Table, user_id: Option<i64>, tab: i64) -> Viewpoint {
        match user_id.and_then(|user_id| table.seat_of(user_id)) {
            Some(seat) if table.has_newer_tab(seat, tab) => Viewpoint::Displaced,
            Some(seat) => Viewpoint::Seated(seat),
            None if user_id.is_some() && user_id == table.invited() => Viewpoint::Challenged,
            None => Viewpoint::Watching,
        }
    }

    pub fn index(self) -> usize {
        match self {
            Viewpoint::Seated(seat) => seat.index(),
            Viewpoint::Displaced => 2,
            Viewpoint::Challenged => 3,
            Viewpoint::Watching => 4,
        }
    }
}
