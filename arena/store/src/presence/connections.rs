//! One row for each page that has a socket open.

use std::net::SocketAddr;

use chrono::{DateTime, Utc};
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::result::Error::DatabaseError;
use diesel::sql_types::{BigInt, Bool, Integer, Nullable, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use serde_json::Value;

use super::online::ACTIVITY;
use crate::accounts::credentials::digest;
use crate::schema::{connections, users};
use crate::{Activity, Error, Result, Server, Store, User, Wakeup, mention, random};

/// A page that is connecting.
#[derive(Clone, Debug)]
pub struct NewConnection {
    pub id: i64,
    /// The user's id, and the secret of their sign-in.
    pub signed_in: Option<(i64, String)>,
    /// `None` unless the page is a table's.
    pub table_id: Option<i64>,
    pub tab: i64,
    pub address: Option<SocketAddr>,
}

impl NewConnection {
    pub fn new_id() -> Result<i64> {
        random::id()
    }
}

/// Why a server must close a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisconnectReason {
    ByAdmin,
    SignedOut,
}

/// A line of the operator's list.
#[derive(Clone, Debug, QueryableByName, Serialize)]
#[diesel(table_name = connections)]
pub struct OpenConnection {
    /// As text, since it may not fit a script's numbers.
    #[diesel(sql_type = Text)]
    pub id: String,
    pub user_id: Option<i64>,
    #[diesel(sql_type = Nullable<Text>)]
    pub name: Option<String>,
    pub address: String,
    pub port: i32,
    pub opened_at: DateTime<Utc>,
    #[diesel(sql_type = Integer, deserialize_as = i32)]
    pub activity: Activity,
    #[diesel(sql_type = Nullable<Text>)]
    pub table_code: Option<String>,
}

impl Store {
    pub async fn connect(&self, server: &Server, new: &NewConnection) -> Result<()> {
        let (user_id, session) = new.signed_in.as_ref().map(|(id, secret)| (*id, digest(secret))).unzip();
        let row = (
            connections::id.eq(new.id),
            connections::server_id.eq(server.id),
            connections::user_id.eq(user_id),
            connections::session.eq(session),
            connections::table_id.eq(new.table_id),
            connections::tab.eq(new.tab),
            connections::address.eq(new.address.map(|address| address.ip().to_string()).unwrap_or_default()),
            connections::port.eq(new.address.map_or(0, |address| i32::from(address.port()))),
        );
        let connection = &mut *self.connection().await?;
        match diesel::insert_into(connections::table).values(row).execute(connection).await {
            Err(DatabaseError(_, cause)) if cause.constraint_name() == Some("connections_server_id_fkey") => {
                return Err(Error::Unreachable("this server was taken for dead, until its next beat".into()));
            }
            inserted => inserted?,
        };
        wake_audiences(connection, vec![new.table_id]).await
    }

    /// The latest connections, and how many there are in all.
    pub async fn connections(&self, limit: i64) -> Result<(Vec<OpenConnection>, i64)> {
        let connection = &mut *self.connection().await?;
        let latest = diesel::sql_query(format!(
            "SELECT here.id::text, user_id, (SELECT name FROM users WHERE id = here.user_id), address, port, opened_at,
                {ACTIVITY} AS activity, (SELECT code FROM tables WHERE id = here.table_id) AS table_code
            FROM (SELECT * FROM connections ORDER BY opened_at DESC LIMIT $1) AS here ORDER BY opened_at DESC"
        ));
        let list = latest.bind::<BigInt, _>(limit).load(connection).await?;
        Ok((list, connections::table.count().get_result(connection).await?))
    }

    /// Has its server close it. If it was open, returns its user or else its address, as the event log takes them.
    pub async fn disconnect(&self, id: i64) -> Result<Option<Value>> {
        let connection = &mut *self.connection().await?;
        let update = diesel::update(connections::table.find(id)).set(connections::is_dismissed.eq(true));
        let columns = (connections::user_id, connections::address);
        match update.returning(columns).get_result::<(Option<i64>, String)>(connection).await.optional()? {
            Some((Some(user_id), _)) => {
                let name: String = users::table.find(user_id).select(users::name).first(connection).await?;
                Ok(Some(mention(user_id, &name)))
            }
            other => Ok(other.map(|(_, address)| address.into())),
        }
    }

    pub(crate) async fn sign_out_connections(&self, user: &User) -> Result<()> {
        let own = connections::table.filter(connections::user_id.eq(user.id));
        self.execute(diesel::update(own).set(connections::session.eq(None::<Vec<u8>>))).await
    }
}

pub(super) async fn remove_connections(connection: &mut AsyncPgConnection, ids: &[i64]) -> Result<()> {
    if ids.is_empty() {
        return Ok(());
    }
    let closed = diesel::delete(connections::table.filter(connections::id.eq_any(ids)));
    let places = closed.returning(connections::table_id).load(connection).await?;
    wake_audiences(connection, places).await
}

pub(super) async fn to_disconnect(
    connection: &mut AsyncPgConnection,
    server_id: i64,
) -> Result<Vec<(i64, DisconnectReason)>> {
    // Word for word as in its index.
    let must_close = sql::<Bool>("(is_dismissed OR (user_id IS NOT NULL AND session IS NULL))");
    let own = connections::table.filter(connections::server_id.eq(server_id)).filter(must_close);
    let rows: Vec<(i64, bool)> =
        own.select((connections::id, connections::is_dismissed)).load(connection).await?;
    let why =
        |is_dismissed| if is_dismissed { DisconnectReason::ByAdmin } else { DisconnectReason::SignedOut };
    Ok(rows.into_iter().map(|(id, is_dismissed)| (id, why(is_dismissed))).collect())
}

async fn wake_audiences(connection: &mut AsyncPgConnection, mut places: Vec<Option<i64>>) -> Result<()> {
    places.sort_unstable();
    places.dedup();
    let wakeups: Vec<_> = places.into_iter().flatten().map(Wakeup::Audience).chain([Wakeup::Lobby]).collect();
    Wakeup::send_all(&wakeups, connection).await
}
