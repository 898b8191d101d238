//! Who is online, and who watches a table: a count, and the first so many by name.

use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Integer, Text};
use diesel_async::RunQueryDsl;
use serde::Serialize;

use crate::ratings::people::load_people;
use crate::{Person, Result, Store};

/// The [`Activity`] of the row `here` of `connections`. A game with a bot that was left open is not play.
pub(super) const ACTIVITY: &str = "CASE
    WHEN EXISTS (SELECT FROM seats WHERE user_id = here.user_id
        AND (seats.tab IS NOT NULL OR (SELECT count(*) FROM seats AS pair WHERE pair.table_id = seats.table_id) = 2)
        AND (SELECT phase FROM tables WHERE id = seats.table_id) = 'playing') THEN 2
    WHEN here.table_id IS NOT NULL
        AND NOT EXISTS (SELECT FROM seats WHERE (user_id, table_id) = (here.user_id, here.table_id)) THEN 1
    ELSE 0
END";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    Idle,
    Watching,
    Playing,
}

impl From<i32> for Activity {
    fn from(code: i32) -> Activity {
        match code {
            2 => Activity::Playing,
            1 => Activity::Watching,
            _ => Activity::Idle,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Online {
    pub people: Vec<(Person, Activity)>,
    /// With those beyond the list, but not visitors who have no name.
    pub count: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, QueryableByName, Serialize)]
pub struct Audience {
    #[diesel(sql_type = Array<Text>)]
    pub names: Vec<String>,
    /// Of the same people.
    #[diesel(sql_type = Array<BigInt>)]
    pub ids: Vec<i64>,
    /// With those beyond the list, and visitors.
    #[diesel(sql_type = BigInt)]
    pub count: i64,
}

#[derive(QueryableByName)]
struct OnlineRow {
    #[diesel(sql_type = BigInt)]
    user_id: i64,
    #[diesel(sql_type = Integer, deserialize_as = i32)]
    activity: Activity,
    #[diesel(sql_type = BigInt)]
    count: i64,
}

impl Store {
    pub async fn online(&self, limit: i64) -> Result<Online> {
        let connection = &mut *self.connection().await?;
        let query = diesel::sql_query(format!(
            "SELECT user_id, max({ACTIVITY}) AS activity, count(*) OVER () AS count
            FROM connections AS here WHERE user_id IS NOT NULL GROUP BY user_id
            ORDER BY (SELECT name_key FROM users WHERE id = user_id) LIMIT $1"
        ));
        let rows: Vec<OnlineRow> = query.bind::<BigInt, _>(limit).load(connection).await?;
        let mut known =
            load_people(connection, &rows.iter().map(|row| row.user_id).collect::<Vec<_>>()).await?;
        let people =
            rows.iter().filter_map(|row| Some((known.remove(&row.user_id)?, row.activity))).collect();
        Ok(Online { people, count: rows.first().map_or(0, |row| row.count) })
    }

    pub async fn audience(&self, table_id: i64, limit: i64) -> Result<Audience> {
        let query = diesel::sql_query(
            "WITH here AS (
                SELECT user_id FROM connections WHERE table_id = $1 AND coalesce(user_id, 0) NOT IN
                    (SELECT user_id FROM seats WHERE table_id = $1 AND NOT is_invited)
            ), listed AS (
                SELECT user_id, (SELECT name FROM users WHERE id = user_id) AS name FROM here
                WHERE user_id IS NOT NULL GROUP BY user_id ORDER BY name LIMIT $2
            )
            SELECT count(DISTINCT user_id) + count(*) - count(user_id) AS count,
                ARRAY(SELECT name FROM listed ORDER BY name) AS names,
                ARRAY(SELECT listed.user_id FROM listed ORDER BY name) AS ids
            FROM here",
        );
        let query = query.bind::<BigInt, _>(table_id).bind::<BigInt, _>(limit);
        Ok(query.get_result(&mut self.connection().await?).await?)
    }
}
