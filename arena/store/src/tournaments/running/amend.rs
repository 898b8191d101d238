//! Changing a tournament's name, deadline and start.

use arena_tournaments::lifecycle::Event;
use arena_tournaments::plan::{Amendment, PlanError, RosterLinks, Timetable};
use chrono::Utc;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use crate::schema::{setups, tournaments};
use crate::tournaments::rows::{lock_tournament, start_columns};
use crate::{Access, Error, Result, Store, Tournament, Wakeup};

impl Store {
    /// The name can change at any time, and the times until the start.
    pub async fn amend(&self, access: Access, amendment: &Amendment) -> Result<()> {
        let (id, invalid) = (access.managed_id()?, |error: PlanError| Error::Invalid(error.0));
        let amend = async |connection: &mut AsyncPgConnection| {
            let mut tournament = lock_tournament(connection, id).await?;
            if tournament.is_placement {
                return Err(Error::Invalid("the ladder's games have no settings to change".into()));
            }
            if let Some(name) = amendment.name().map_err(invalid)? {
                let row = diesel::update(tournaments::table.find(id));
                row.set(tournaments::name.eq(name)).execute(connection).await?;
            }
            if let Some(links) = amendment.roster_links().map_err(invalid)? {
                let row = diesel::update(setups::table.find(tournament.series_root_id()));
                row.set(setups::has_shared_link.eq(links == RosterLinks::Shared)).execute(connection).await?;
            }
            if amendment.moves_a_time() {
                tournament.on(connection, Event::Retime).await?;
                let new = amendment
                    .timetable(tournament.dates.timetable(Utc::now()), Utc::now())
                    .map_err(invalid)?;
                retime(connection, tournament, new).await?;
            }
            Wakeup::Tournament(id).send(connection).await
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, amend).await
    }
}

async fn retime(
    connection: &mut AsyncPgConnection,
    mut tournament: Tournament,
    new: Timetable,
) -> Result<()> {
    let (starts_at, nightly) = start_columns(new.start);
    let row = tournaments::table.find(tournament.id);
    let times = (tournaments::starts_at.eq(starts_at), tournaments::deadline.eq(new.deadline));
    diesel::update(row).set((times, tournaments::nightly.eq(&nightly))).execute(connection).await?;
    // It was paused for want of bots, and not by the organizer, so it waits for its new start.
    if tournament.start_error.is_some() && nightly.is_none() && starts_at != tournament.starts_at {
        diesel::update(row).set(tournaments::hitch.eq(None::<String>)).execute(connection).await?;
        tournament.on(connection, Event::Resume).await?;
    }
    Ok(())
}
