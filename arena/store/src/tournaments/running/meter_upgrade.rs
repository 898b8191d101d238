//! After an upgrade to a new meter. Workers play only their own meter's games, and a tournament keeps to one meter,
//! so what the arena itself began is begun again.

use arena_referee::METER_VERSION;
use arena_tournaments::house;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::control::apply_control;
use super::placements::place_on_ladder;
use crate::schema::{pools, tournaments, users};
use crate::tournaments::entrants::load_entrants;
use crate::tournaments::rows::{lock_tournament, with_details};
use crate::{Control, Error, Result, Store};

impl Store {
    /// Cancels the placements and house tournaments that an older meter left unfinished, and places those versions anew.
    pub async fn restart_on_current_meter(&self) -> Result<()> {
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
    let tournament = lock_tournament(connection, id).await?;
    if tournament.finished_at.is_none() {
        apply_control(connection, tournament.clone(), &Control::Cancel).await?;
        if tournament.is_placement {
            let version = load_entrants(connection, id).await?.remove(0).bot;
            place_on_ladder(connection, &version, tournament.conditions.variant).await?;
        }
    }
    Ok(())
}
