//! NOTIFY, as a hint that something has changed. A hint may be lost, so whoever waits for one also polls.

use std::pin::pin;
use std::time::Duration;

use diesel::sql_types::Text;
use diesel_async::{AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};
use futures_util::StreamExt;
use tokio::sync::broadcast;

use crate::{Database, Result, Store};

const RECONNECT_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wakeup {
    /// There are games to claim.
    Queue,
    Tournament(i64),
    Game(i64),
}

impl Wakeup {
    /// Delivered when the connection's transaction commits.
    pub(crate) async fn send(self, connection: &mut AsyncPgConnection) -> Result<()> {
        let payload = match self {
            Wakeup::Queue => "queue 0".into(),
            Wakeup::Tournament(id) => format!("tournament {id}"),
            Wakeup::Game(id) => format!("game {id}"),
        };
        diesel::sql_query("SELECT pg_notify('arena', $1)")
            .bind::<Text, _>(payload)
            .execute(connection)
            .await?;
        Ok(())
    }

    fn read(payload: &str) -> Option<Wakeup> {
        match payload.split_once(' ')? {
            ("queue", _) => Some(Wakeup::Queue),
            ("tournament", id) => id.parse().ok().map(Wakeup::Tournament),
            ("game", id) => id.parse().ok().map(Wakeup::Game),
            _ => None,
        }
    }
}

impl Store {
    /// Hints from every process on this database, from now on.
    pub fn wakeups(&self) -> Wakeups {
        Wakeups(self.wakeups.subscribe())
    }
}

pub struct Wakeups(broadcast::Receiver<Wakeup>);

impl Wakeups {
    /// Returns at the next wanted hint, or after `poll` at the latest.
    pub async fn wait(&mut self, poll: Duration, is_wanted: impl Fn(Wakeup) -> bool) {
        let hinted = async { while self.0.recv().await.is_ok_and(|wakeup| !is_wanted(wakeup)) {} };
        let _ = tokio::time::timeout(poll, hinted).await;
        // The caller now reads the present state, which covers all hints so far.
        self.0 = self.0.resubscribe();
    }
}

/// Relays notifications for as long as the sender that it returns has a clone.
pub(crate) fn listen(database: Database) -> broadcast::Sender<Wakeup> {
    let sender = broadcast::Sender::new(1024);
    let weak = sender.downgrade();
    tokio::spawn(async move {
        while weak.strong_count() > 0 {
            if let Err(error) = relay(&database, &weak).await {
                tracing::debug!("not listening for notifications: {error}");
            }
            tokio::time::sleep(RECONNECT_PAUSE).await;
        }
    });
    sender
}

async fn relay(database: &Database, weak: &broadcast::WeakSender<Wakeup>) -> Result<()> {
    let mut connection = database.connect().await?;
    connection.batch_execute("LISTEN arena").await?;
    let mut notifications = pin!(connection.notifications_stream());
    while let (Some(notification), Some(sender)) = (notifications.next().await, weak.upgrade()) {
        if let Some(wakeup) = Wakeup::read(&notification?.payload) {
            // It is no error that nobody is waiting.
            let _ = sender.send(wakeup);
        }
    }
    Ok(())
}
