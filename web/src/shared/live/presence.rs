//! This server's heartbeat, and the people's pages that are connected to it.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use actix_ws::CloseCode;
use arena_store::{DisconnectReason, Heartbeat, NewConnection, Result, Server, Store, ThrottledWarning};
use arena_tables::Millis;
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::watch;

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(500);
/// With no heartbeat for this long, site time is not passing.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);
const WITHDRAW_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a page's socket is closed. Each is a close code that `static/shared/live/socket.js` knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    /// The page should connect again, and find out what has changed.
    Reconnect = 1012,
    Dismissed = 4001,
    Full = 4002,
    /// Its table is no more.
    Gone = 4003,
}

impl From<CloseReason> for CloseCode {
    fn from(reason: CloseReason) -> CloseCode {
        CloseCode::from(reason as u16)
    }
}

pub struct Presence {
    store: Store,
    server: Server,
    is_disk_full: AtomicBool,
    connections: Arc<Mutex<Connections>>,
}

struct Connections {
    open: HashMap<i64, watch::Sender<CloseReason>>,
    /// Those that the database still lists.
    closed: Vec<i64>,
    connections_elsewhere: i64,
    time: (Millis, Instant),
}

/// A page counts as connected for as long as this is held.
pub struct ConnectionGuard {
    id: i64,
    close_reason: watch::Receiver<CloseReason>,
    connections: Arc<Mutex<Connections>>,
}

impl Presence {
    pub async fn start(store: Store, address: SocketAddr) -> Result<Presence> {
        let server = Server::starting_at(address.to_string())?;
        let Heartbeat { connections_elsewhere, time, .. } = store.heartbeat(&server, &[]).await?;
        store.log_event("started", json!({"address": server.address})).await;
        let connections =
            Connections { open: HashMap::new(), closed: Vec::new(), connections_elsewhere, time };
        let connections = Arc::new(Mutex::new(connections));
        Ok(Presence { store, server, is_disk_full: false.into(), connections })
    }

    pub fn site_time(&self) -> Millis {
        let (time, read_at) = self.connections.lock().time;
        time + read_at.elapsed().min(LONGEST_SILENCE).as_millis() as Millis
    }

    /// `None` if the site has `limit` connections already. The caller must not be cancelled.
    pub async fn admit(&self, new: &NewConnection, limit: Option<i32>) -> Result<Option<ConnectionGuard>> {
        let guard = {
            let mut connections = self.connections.lock();
            if limit.is_some_and(|limit| {
                connections.open.len() as i64 + connections.connections_elsewhere >= limit.into()
            }) {
                return Ok(None);
            }
            let (sender, close_reason) = watch::channel(CloseReason::Reconnect);
            connections.open.insert(new.id, sender);
            ConnectionGuard { id: new.id, close_reason, connections: self.connections.clone() }
        };
        self.store.connect(&self.server, new).await.and(Ok(Some(guard)))
    }

    /// A heartbeat needs less room than a move, and clocks must not run while nobody can move.
    pub fn hold_clocks_until_there_is_room(&self) {
        self.is_disk_full.store(true, Ordering::Relaxed);
    }

    async fn heartbeat(&self, closed: &[i64]) -> Result<Heartbeat> {
        if self.is_disk_full.load(Ordering::Relaxed) {
            if let Err(error) = self.store.check_disk().await {
                return self.store.report_unhealthy(&self.server).await.and(Err(error));
            }
            self.is_disk_full.store(false, Ordering::Relaxed);
        }
        self.store.heartbeat(&self.server, closed).await
    }

    pub async fn send_heartbeats_until_stopped(&self) {
        let mut warning = ThrottledWarning::about("keep people's clocks running");
        loop {
            tokio::time::sleep(HEARTBEAT_INTERVAL).await;
            let closed = self.connections.lock().closed.clone();
            match warning.note(self.heartbeat(&closed).await) {
                Some(heartbeat) if heartbeat.must_stop => return,
                Some(heartbeat) => self.apply(heartbeat, closed.len()),
                None => {}
            }
        }
    }

    fn apply(&self, heartbeat: Heartbeat, reported_closed: usize) {
        let mut connections = self.connections.lock();
        connections.closed.drain(..reported_closed);
        (connections.connections_elsewhere, connections.time) =
            (heartbeat.connections_elsewhere, heartbeat.time);
        if heartbeat.is_first {
            connections.open.clear();
        }
        for (id, why) in heartbeat.to_disconnect {
            if let (Some(sender), DisconnectReason::ByAdmin) = (connections.open.remove(&id), why) {
                sender.send_replace(CloseReason::Dismissed);
            }
        }
    }

    /// Sends every page away, to wait for this server or find another.
    pub async fn withdraw(&self) {
        self.connections.lock().open.clear();
        let withdrawing = async {
            self.store.log_event("stopped", json!({"address": self.server.address})).await;
            self.store.withdraw_server(&self.server).await
        };
        // If this fails, the server's silence says the same a little later.
        let _ = tokio::time::timeout(WITHDRAW_TIMEOUT, withdrawing).await;
    }
}

impl ConnectionGuard {
    /// Returns once the page must go.
    pub async fn revoked(&mut self) -> CloseReason {
        while self.close_reason.changed().await.is_ok() {}
        *self.close_reason.borrow()
    }
}

impl Drop for ConnectionGuard {
    fn drop(&mut self) {
        let mut connections = self.connections.lock();
        connections.open.remove(&self.id);
        connections.closed.push(self.id);
    }
}
