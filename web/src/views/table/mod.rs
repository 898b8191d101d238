//! A table's page, as each person at it sees it.

mod panel;
mod position;
mod seats;

use arena_referee::{Seat, Swap2};
use arena_store::{Store, StoredTable};
use arena_tables::{Millis, Table};
use serde::Serialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::language::Language;
pub use position::PositionView;

const WATCHERS_LISTED: i64 = 20;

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

pub struct Scene<'a> {
    pub stored: &'a StoredTable,
    pub viewpoint: Viewpoint,
    pub language: Language,
    pub grace: Millis,
}

/// What the page's script must know of its viewer's part. `static/types.js` mirrors this.
#[derive(Clone, PartialEq, Serialize)]
pub struct Cues {
    headline: String,
    /// A stone is due from them.
    may_place: bool,
    /// A move, a choice or an answer is due from them.
    is_due: bool,
    /// The opponent waits for an answer.
    is_asked: bool,
    is_playing: bool,
    /// They are in a game that goes on if they leave the page.
    has_stake: bool,
    seeks_opponent: bool,
}

/// For `part-far-seat.html`, `part-near-seat.html` and `part-panel.html`. Each move makes several, and `json!` would
/// copy all that it is given.
#[derive(Serialize)]
pub struct Surroundings<'a> {
    near: Value,
    far: Value,
    panel: panel::Panel,
    code: &'a str,
}

impl Scene<'_> {
    pub fn surroundings(&self) -> Surroundings<'_> {
        let near = match self.viewpoint {
            Viewpoint::Seated(seat) if !self.is_one_screen() => seat,
            Viewpoint::Challenged => Seat::Second,
            _ => Seat::First,
        };
        Surroundings {
            near: self.seat(near),
            far: self.seat(!near),
            panel: self.panel(),
            code: &self.stored.code,
        }
    }

    pub fn cues(&self) -> Cues {
        let (table, seat) = (self.table(), self.own_seat());
        let referee = table.round_in_play().map(|round| round.referee());
        let running = table.running_round().map(|round| round.referee());
        let is_to_move = running.is_some_and(|referee| Some(referee.seat_to_move()) == seat);
        let is_asked = seat.is_some_and(|seat| match referee {
            Some(referee) => referee.open_offer().is_some_and(|(asker, _)| asker != seat),
            None => self.is_ready(!seat) && !self.is_ready(seat) && !table.is_solo(),
        });
        Cues {
            headline: self.headline(),
            may_place: is_to_move
                && !referee.and_then(|referee| referee.swap2()).is_some_and(Swap2::is_choice),
            is_due: is_to_move
                || is_asked
                || table.nigiri().is_some_and(|nigiri| Some(nigiri.actor()) == seat),
            is_asked,
            is_playing: seat.is_some() && referee.is_some(),
            has_stake: seat.is_some() && running.is_some() && !table.is_solo(),
            seeks_opponent: seat.is_some() && table.has_free_seat(),
        }
    }

    fn table(&self) -> &Table {
        &self.stored.table
    }

    fn own_seat(&self) -> Option<Seat> {
        if let Viewpoint::Seated(seat) = self.viewpoint { Some(seat) } else { None }
    }

    fn is_one_screen(&self) -> bool {
        matches!(self.table().chairs(), [Some(first), Some(second)] if first.occupant == second.occupant)
    }

    fn is_ready(&self, seat: Seat) -> bool {
        self.table().chairs()[seat.index()].is_some_and(|chair| chair.is_ready)
    }

    /// At one screen, both seats have the same user, so they go by number.
    fn name_at(&self, seat: Seat) -> String {
        match self.table().chairs()[seat.index()] {
            _ if self.is_one_screen() => {
                self.language.say("player-number", json!({"number": seat.index() + 1}))
            }
            Some(chair) => self.stored.name_of(chair.occupant),
            None => String::new(),
        }
    }

    /// The message, about whoever has that seat.
    fn say_of(&self, key: &str, seat: Seat) -> String {
        self.language.say(key, self.about(seat))
    }

    /// `who` lets a message speak to the reader as "you".
    fn about(&self, seat: Seat) -> Value {
        json!({"name": self.name_at(seat), "who": if self.is_reader(seat) { "you" } else { "other" }})
    }

    fn is_reader(&self, seat: Seat) -> bool {
        self.own_seat() == Some(seat) && !self.is_one_screen()
    }
}

/// For `part-audience.html`.
pub async fn audience(store: &Store, table_id: i64) -> Result<Value> {
    Ok(json!({"audience": store.audience(table_id, WATCHERS_LISTED).await?}))
}

/// The address of a table's finished game. With its key, it admits others than the players to one that is not public.
pub fn game_link(id: i64, key: Option<u64>) -> String {
    key.map_or_else(|| format!("/games/{id}"), |key| format!("/games/{id}_{key:016x}"))
}
