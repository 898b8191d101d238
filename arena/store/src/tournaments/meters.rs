//! After an upgrade to a new meter. Workers play only their own meter's games, and a tournament keeps to one meter,
//! so what has not started moves to the new one, and what the arena itself began is begun again.

use arena_sandbox::METER_VERSION;
use arena_tournaments::house;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::{Control, Tournament, control, ladder, lock, scoreboard, submission, with_details};
use crate::schema::{pools, tournaments, users};
use crate::{Error, Result, Store};

impl Store {
    /// Cancels the placements and house tournaments that an older meter left unfinished, and places those versions anew.
    pub async fn leave_older_meters(&self) -> Result<()> {
        let stranded = with_details()
            .filter(tournaments::finished_at.is_null().and(pools::meter_version.lt(METER_VERSION)))
            .filter(tournaments::is_placement.or(users::name.eq(house::OWNER)));
        let connection = &mut *self.connection().await?;
        for id in stranded.select(tournaments::id).load(connection).await? {
            match connection.transaction(async |connection| begin_again(connection, id).await).await {
                Err(Error::Refused(refusal)) => {
                    tracing::warn!("tournament {id} is not begun again: {refusal}")
                }
                other => other?,
            }
        }
        Ok(())
    }
}

async fn begin_again(connection: &mut AsyncPgConnection, id: i64) -> Result<()> {
    let tournament = lock(connection, id).await?;
    if tournament.finished_at.is_none() {
        control::obey(connection, tournament.clone(), &Control::Cancel).await?;
        if tournament.is_placement {
            let version = scoreboard::entrants(connection, id).await?.remove(0).bot;
            ladder::place(connection, &version, tournament.conditions.variant).await?;
        }
    }
    Ok(())
}

/// For a locked tournament that has not started.
pub(super) async fn bring_up_to_date(
    connection: &mut AsyncPgConnection,
    tournament: &mut Tournament,
) -> Result<()> {
    if tournament.meter_version < METER_VERSION {
        tournament.pool_id = submission::pool_of(connection, tournament.conditions).await?;
        tournament.meter_version = METER_VERSION;
        let row = diesel::update(tournaments::table.find(tournament.id));
        row.set(tournaments::pool_id.eq(tournament.pool_id)).execute(connection).await?;
    }
    Ok(())
}

pub(super) fn warning(tournament: &Tournament) -> Option<String> {
    let Tournament { meter_version, queued, .. } = *tournament;
    (meter_version < METER_VERSION && queued > 0).then(|| {
        format!(
            "It began under version {meter_version} of the meter, and this arena has {METER_VERSION}, so only older \
             workers play its games. If none is left, cancel it and submit it again."
        )
    })
}
