//! NOTIFY, as a hint that something has changed. A hint may be lost, so whoever waits for one also polls.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use diesel::sql_types::Text;
use diesel_async::{AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::sync::watch;

use crate::{Database, Result, Room, Store};

const RECONNECT_PAUSE: Duration = Duration::from_secs(1);
/// A listener says nothing of itself, and so would never learn that its connection is dead.
const CHECK_INTERVAL: Duration = Duration::from_secs(3);
/// A payload must be under 8,000 bytes.
const PER_PAYLOAD: usize = 150;

diesel::define_sql_function!(fn pg_notify(channel: Text, payload: Text) -> Text);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wakeup {
    /// There are games to claim.
    Queue,
    Tournament(i64),
    Game(i64),
    Table(i64),
    /// Who watches this table.
    Audience(i64),
    /// Who is online, or what the list of tables shows.
    Lobby,
    /// This user's seats, challenges or blocks.
    Person(i64),
    /// This user's private conversations.
    Inbox(i64),
    Chat(Room),
    Settings,
    /// A bot is to move against a person.
    BotTurn,
    /// There is a game to review.
    Review,
}

impl Wakeup {
    /// Delivered when the connection's transaction commits.
    pub(crate) async fn send(self, connection: &mut AsyncPgConnection) -> Result<()> {
        Wakeup::send_all(&[self], connection).await
    }

    pub(crate) async fn send_all(wakeups: &[Wakeup], connection: &mut AsyncPgConnection) -> Result<()> {
        for part in wakeups.chunks(PER_PAYLOAD) {
            diesel::select(pg_notify("arena", json!(part).to_string())).execute(connection).await?;
        }
        Ok(())
    }
}

/// One for each hint that somebody waits for, so that a hint costs nothing to those who do not.
#[derive(Default)]
pub(crate) struct Bells(Mutex<HashMap<Wakeup, watch::Sender<()>>>);

impl Store {
    /// This hint, from every process on the database, from now on.
    pub fn wakeups(&self, wakeup: Wakeup) -> Wakeups {
        let rung = self.bells.0.lock().entry(wakeup).or_default().subscribe();
        Wakeups { wakeup, rung: Some(rung), bells: self.bells.clone() }
    }
}

pub struct Wakeups {
    wakeup: Wakeup,
    /// Taken only when dropped.
    rung: Option<watch::Receiver<()>>,
    bells: Arc<Bells>,
}

impl Wakeups {
    /// Returns once there has been a hint since the last call, or after `poll` at the latest.
    pub async fn wait(&mut self, poll: Duration) {
        if let Some(rung) = &mut self.rung {
            let _ = tokio::time::timeout(poll, rung.changed()).await;
        }
    }
}

impl Drop for Wakeups {
    fn drop(&mut self) {
        let mut bells = self.bells.0.lock();
        self.rung = None;
        if bells.get(&self.wakeup).is_some_and(watch::Sender::is_closed) {
            bells.remove(&self.wakeup);
        }
    }
}

/// Rings the bells for as long as they are held.
pub(crate) fn listen(database: Database) -> Arc<Bells> {
    let bells = Arc::default();
    let weak = Arc::downgrade(&bells);
    tokio::spawn(async move {
        while weak.strong_count() > 0 {
            if let Err(error) = relay(&database, &weak).await {
                tracing::debug!("not listening for notifications: {error}");
            }
            tokio::time::sleep(RECONNECT_PAUSE).await;
        }
    });
    bells
}

async fn relay(database: &Database, weak: &Weak<Bells>) -> Result<()> {
    let (mut connection, mut notifications) = database.connect_to_listen().await?;
    connection.batch_execute("LISTEN arena").await?;
    if let Some(bells) = weak.upgrade() {
        // Anything may have happened while nobody listened.
        bells.0.lock().values().for_each(|bell| bell.send_replace(()));
    }
    while weak.strong_count() > 0 {
        let Ok(payload) = tokio::time::timeout(CHECK_INTERVAL, notifications.recv()).await else {
            connection.batch_execute("SELECT").await?;
            continue;
        };
        let Some((payload, bells)) = payload.zip(weak.upgrade()) else { break };
        let wakeups: Vec<Wakeup> = serde_json::from_str(&payload).unwrap_or_default();
        let bells = bells.0.lock();
        wakeups.iter().filter_map(|wakeup| bells.get(wakeup)).for_each(|bell| bell.send_replace(()));
    }
    Ok(())
}
