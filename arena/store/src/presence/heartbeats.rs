//! Which servers are up. Their heartbeats also keep site time running.

use std::time::Instant;

use arena_tables::Millis;
use diesel::dsl::{IntervalDsl, now, sql};
use diesel::prelude::*;
use diesel::sql_types::{Bool, Timestamptz};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::connections::{remove_connections, to_disconnect};
use crate::schema::{connections, servers};
use crate::{DisconnectReason, Result, Server, Store, Wakeup};

/// A server that has sent no heartbeat for this long is taken for dead, and its people for gone.
const TIMEOUT_SECONDS: i32 = 10;

diesel::define_sql_function!(fn site_now() -> BigInt);
diesel::define_sql_function!(fn site_beat(is_first: Bool) -> Text);

/// What a server learns from a heartbeat.
#[derive(Clone, Debug)]
pub struct Heartbeat {
    /// The database did not know the server, and so knows none of its connections.
    pub is_first: bool,
    pub must_stop: bool,
    pub connections_elsewhere: i64,
    pub to_disconnect: Vec<(i64, DisconnectReason)>,
    /// Site time, and when that was.
    pub time: (Millis, Instant),
}

impl Store {
    /// Says that the server is up, and that these connections have closed. It is due twice a second.
    pub async fn heartbeat(&self, server: &Server, closed: &[i64]) -> Result<Heartbeat> {
        let connection = &mut *self.connection().await?;
        let own = diesel::update(servers::table.find(server.id)).set(servers::beat_at.eq(now));
        let must_stop: Option<bool> =
            own.returning(servers::must_stop).get_result(connection).await.optional()?;
        if must_stop.is_none() {
            diesel::insert_into(servers::table).values(server).execute(connection).await?;
        }
        if must_stop.is_none() || !are_players_cut_off(connection).await? {
            diesel::select(site_beat(must_stop.is_none())).execute(connection).await?;
        }

        let silent = servers::beat_at.lt(now.into_sql::<Timestamptz>() - TIMEOUT_SECONDS.seconds());
        if diesel::delete(servers::table.filter(silent)).execute(connection).await? > 0 {
            Wakeup::Lobby.send(connection).await?;
        }
        remove_connections(connection, closed).await?;
        let others = servers::table.filter(servers::id.ne(server.id)).select(servers::id);
        let others: Vec<i64> = others.load(connection).await?;
        let is_alone = others.is_empty();
        let elsewhere = connections::table.filter(connections::server_id.eq_any(others)).count();
        Ok(Heartbeat {
            is_first: must_stop.is_none(),
            must_stop: must_stop == Some(true),
            connections_elsewhere: if is_alone { 0 } else { elsewhere.get_result(connection).await? },
            to_disconnect: to_disconnect(connection, server.id).await?,
            time: site_time(connection).await?,
        })
    }

    /// In place of a heartbeat, for a server that is up but cannot store moves. To the others it looks silent but not yet
    /// dead, so they keep site time from passing.
    pub async fn report_unhealthy(&self, server: &Server) -> Result<()> {
        let lately = servers::beat_at.eq(now.into_sql::<Timestamptz>() - (TIMEOUT_SECONDS / 2).seconds());
        self.execute(diesel::update(servers::table.find(server.id)).set(lately)).await
    }

    /// Takes the server and its connections off the list at once.
    pub async fn withdraw_server(&self, server: &Server) -> Result<()> {
        let connection = &mut *self.connection().await?;
        diesel::delete(servers::table.find(server.id)).execute(connection).await?;
        Wakeup::Lobby.send(connection).await
    }

    /// Oldest first.
    pub async fn servers(&self) -> Result<Vec<Server>> {
        let query = servers::table.order(servers::started_at).select(Server::as_select());
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// Each learns of it at its next heartbeat.
    pub async fn stop_servers(&self) -> Result<()> {
        self.execute(diesel::update(servers::table).set(servers::must_stop.eq(true))).await
    }
}

/// Whether a server with players at its tables has fallen silent. Until it is taken for dead, site time stands
/// still, so that they have time to find another.
async fn are_players_cut_off(connection: &mut AsyncPgConnection) -> Result<bool> {
    let is_cut_off = sql::<Bool>(
        "CASE WHEN EXISTS (SELECT FROM servers WHERE beat_at < now() - interval '2 s') THEN EXISTS (
            SELECT FROM seats JOIN connections USING (table_id, user_id) JOIN servers ON servers.id = server_id
            WHERE beat_at < now() - interval '2 s'
        ) ELSE false END",
    );
    Ok(diesel::select(is_cut_off).get_result(connection).await?)
}

async fn site_time(connection: &mut AsyncPgConnection) -> Result<(Millis, Instant)> {
    let asked = Instant::now();
    Ok((diesel::select(site_now()).get_result(connection).await?, asked))
}
