//! A tournament's table, as its reader may see it.

use arena_referee::METER_VERSION;
use arena_tournaments::{FaultLosses, Standings, Tally, identical_modules};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Entrant, Tournament};

/// The games that are not played again until the organizer says so.
#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct SetAside {
    pub count: i64,
    /// No other game is left to play, so the tournament waits for its organizer.
    pub is_holding_up: bool,
    /// The first 20, for its organizer and the admins.
    pub games: Vec<SetAsideGame>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SetAsideGame {
    pub number: i32,
    /// The two entrants' names.
    pub bots: Vec<String>,
    /// Of its last failure.
    pub cause: String,
}

#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub tournament: Tournament,
    /// Before the start, those who would play if it were now.
    pub entrants: Vec<Entrant>,
    /// `None` in a large tournament, of which [`Store::tally_among`] reads a part.
    pub tally: Option<Tally>,
    pub standings: Standings,
    pub faults: Vec<FaultLosses>,
    pub set_aside: SetAside,
}

impl Scoreboard {
    pub fn cross_table(&self) -> Option<Vec<Vec<[u64; 3]>>> {
        self.standings.cross_table(self.tally.as_ref()?)
    }

    /// With the warnings that are not the fit's, and with nothing that is still secret.
    pub(super) fn with_standings(mut self, standings: Standings) -> Scoreboard {
        let Scoreboard { tournament, entrants, faults, .. } = &mut self;
        if !tournament.shows_games() {
            // A reason may quote a move, or the bot's own words.
            faults.iter_mut().for_each(|faults| faults.reason = "did what stays secret until the end".into());
        }
        let modules =
            entrants.iter().map(|Entrant { name, bot, .. }| (name.as_str(), bot.bot(), bot.sha256.as_str()));
        // Who copied from whom is the organizer's business.
        let tells_copies = tournament.is_read_by_manager && !tournament.is_placement;
        let copies = if tells_copies { identical_modules(modules) } else { Vec::new() };
        let warnings = [&tournament.warnings[..], &copies, meter_warning(tournament).as_slice()].concat();
        if !tournament.is_read_by_manager {
            for entrant in entrants {
                entrant.bot.hide_hash();
                entrant.file = None;
            }
        }
        Scoreboard { standings: standings.with_warnings(&warnings), ..self }
    }
}

fn meter_warning(tournament: &Tournament) -> Option<String> {
    let Tournament { meter_version, queued, .. } = *tournament;
    (meter_version < METER_VERSION && queued > 0).then(|| {
        format!(
            "It began under version {meter_version} of the meter, and this arena has {METER_VERSION}, so only older \
             workers play its games. If none is left, cancel it and submit it again."
        )
    })
}
