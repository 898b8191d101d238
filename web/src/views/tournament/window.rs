//! Which of a large tournament's rows, matches and openings a reader is looking at.

use arena_store::name_key;
use arena_tournaments::{Standings, WIDEST_CROSS_TABLE};
use serde::{Deserialize, Serialize};

use super::BOARDS;
use crate::pages::PAGE;
use crate::views::paging::{self, Pages};

/// The query of the page, and of its socket.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Window {
    /// Of the standings.
    pub(super) page: Option<usize>,
    /// The entrant to mark. Where no page is given, the pages follow it.
    pub(super) bot: Option<usize>,
    pub(super) round: Option<usize>,
    /// The page of the round's matches.
    pub(super) matches: Option<usize>,
    /// The openings that were first played after the game of this number.
    pub(super) openings: Option<u32>,
    /// Only the progress, the leaders and one board.
    #[serde(default, skip_serializing)]
    pub(super) brief: bool,
}

impl Window {
    pub fn brief() -> Window {
        Window { brief: true, ..Window::default() }
    }

    pub fn whole(self) -> Window {
        Window { brief: false, ..self }
    }

    /// With the entrant marked that the search finds, if it finds one.
    pub(super) fn marking(self, search: &Search, table: &Standings) -> Window {
        Window { bot: search.entrant_in(table).or(self.bot), ..self }
    }

    pub(super) fn boards(self) -> usize {
        if self.brief { 1 } else { BOARDS }
    }

    pub(super) fn query(self) -> String {
        paging::query(&self)
    }

    pub(super) fn rows(self, table: &Standings) -> Pages {
        const LEADERS: usize = 5;
        /// Its cross table has a cell for each two rows, and those are read and drawn for every visitor.
        const ROWS_OF_A_LARGE_TABLE: usize = 20;
        let rows = match table.standings.len() {
            _ if self.brief => LEADERS,
            ..=WIDEST_CROSS_TABLE => PAGE as usize,
            _ => ROWS_OF_A_LARGE_TABLE,
        };
        let marked = table.standings.iter().position(|row| Some(row.entrant) == self.bot);
        Pages::or_around(table.standings.len(), rows, self.page, marked)
    }
}

#[derive(Default, Deserialize)]
pub struct Search {
    #[serde(default)]
    find: String,
}

impl Search {
    pub(super) fn text(&self) -> &str {
        self.find.trim()
    }

    /// The one with the shortest name that has the text in it, so that a whole name finds its bearer.
    pub(super) fn entrant_in(&self, table: &Standings) -> Option<usize> {
        let sought = Some(name_key(self.text())).filter(|sought| !sought.is_empty())?;
        let fitting = table.standings.iter().filter(|row| name_key(&row.name).contains(&sought));
        fitting.min_by_key(|row| row.name.len()).map(|row| row.entrant)
    }
}
