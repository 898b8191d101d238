//! Which of a large tournament's rows, matches and openings a reader is looking at.

use arena_store::name_key;
use arena_tournaments::{Standings, WIDEST_CROSS_TABLE};
use serde::{Deserialize, Serialize};

use crate::shared::http::url::query_string;
use crate::shared::paging::{PAGE, Pagination};

/// The games that are shown at once.
pub const BOARDS: usize = 4;

/// The query of the page, and of its socket.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct OverviewQuery {
    /// Of the standings.
    pub page: Option<usize>,
    /// The entrant to mark. Where no page is given, the pages follow it.
    pub bot: Option<usize>,
    pub round: Option<usize>,
    /// The page of the round's matches.
    pub matches: Option<usize>,
    /// The openings that were first played after the game of this number.
    pub openings: Option<u32>,
    /// Only the progress, the leaders and one board.
    #[serde(default, skip_serializing)]
    pub brief: bool,
}

impl OverviewQuery {
    pub fn brief() -> OverviewQuery {
        OverviewQuery { brief: true, ..OverviewQuery::default() }
    }

    pub fn whole(self) -> OverviewQuery {
        OverviewQuery { brief: false, ..self }
    }

    /// With the entrant marked that the search finds, if it finds one.
    pub fn marking(self, search: &EntrantSearch, table: &Standings) -> OverviewQuery {
        OverviewQuery { bot: search.entrant_in(table).or(self.bot), ..self }
    }

    pub fn boards(self) -> usize {
        if self.brief { 1 } else { BOARDS }
    }

    pub fn to_query_string(self) -> String {
        query_string(&self)
    }

    pub fn rows(self, table: &Standings) -> Pagination {
        const LEADERS: usize = 5;
        /// Its cross table has a cell for each two rows, and those are read and drawn for every visitor.
        const ROWS_OF_A_LARGE_TABLE: usize = 20;
        let rows = match table.standings.len() {
            _ if self.brief => LEADERS,
            ..=WIDEST_CROSS_TABLE => PAGE as usize,
            _ => ROWS_OF_A_LARGE_TABLE,
        };
        let marked = table.standings.iter().position(|row| Some(row.entrant) == self.bot);
        Pagination::or_around(table.standings.len(), rows, self.page, marked)
    }
}

#[derive(Default, Deserialize)]
pub struct EntrantSearch {
    #[serde(default)]
    find: String,
}

impl EntrantSearch {
    pub fn text(&self) -> &str {
        self.find.trim()
    }

    /// The one with the shortest name that has the text in it, so that a whole name finds its bearer.
    pub fn entrant_in(&self, table: &Standings) -> Option<usize> {
        let sought = Some(name_key(self.text())).filter(|sought| !sought.is_empty())?;
        let fitting = table.standings.iter().filter(|row| name_key(&row.name).contains(&sought));
        fitting.min_by_key(|row| row.name.len()).map(|row| row.entrant)
    }
}
