//! This server's beat, and the people's pages that are connected to it.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arena_store::{Arrival, Beat, Complaints, Dismissal, Result, Server, Store};
use arena_tables::Millis;
use parking_lot::Mutex;
use serde_json::json;
use tokio::sync::watch;

const BEAT_INTERVAL: Duration = Duration::from_millis(500);
/// With no beat for this long, site time is not passing.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);
const WITHDRAW_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a page's socket is closed. Each is a close code that `static/socket.js` knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Farewell {
    /// The page should connect again, and find out what has changed.
    ComeBack = 1012,
    Dismissed = 4001,
    Full = 4002,
    /// Its table is no more.
    Gone = 4003,
}

pub struct Presence {
    store: Store,
    server: Server,
    is_disk_full: AtomicBool,
    roll: Arc<Mutex<Roll>>,
}

struct Roll {
    open: HashMap<i64, watch::Sender<Farewell>>,
    /// Those that the database still lists.
    closed: Vec<i64>,
    connections_elsewhere: i64,
    time: (Millis, Instant),
}

/// A page counts as connected for as long as this is held.
pub struct Ticket {
    id: i64,
    farewell: watch::Receiver<Farewell>,
    roll: Arc<Mutex<Roll>>,
}

impl Presence {
    pub async fn start(store: Store, address: SocketAddr) -> Result<Presence> {
        let server = Server::starting_at(address.to_string())?;
        let Beat { connections_elsewhere, time, .. } = store.beat(&server, &[]).await?;
        store.log_event("started", json!({"address": server.address})).await;
        let roll = Roll { open: HashMap::new(), closed: Vec::new(), connections_elsewhere, time };
        Ok(Presence { store, server, is_disk_full: false.into(), roll: Arc::new(Mutex::new(roll)) })
    }

    pub fn site_time(&self) -> Millis {
        let (time, read_at) = self.roll.lock().time;
        time + read_at.elapsed().min(LONGEST_SILENCE).as_millis() as Millis
    }

    /// `None` if the site has `limit` connections already. The caller must not be cancelled.
    pub async fn admit(&self, arrival: &Arrival, limit: Option<i32>) -> Result<Option<Ticket>> {
        let ticket = {
            let mut roll = self.roll.lock();
            if limit.is_some_and(|limit| roll.open.len() as i64 + roll.connections_elsewhere >= limit.into())
            {
                return Ok(None);
            }
            let (sender, farewell) = watch::channel(Farewell::ComeBack);
            roll.open.insert(arrival.id, sender);
            Ticket { id: arrival.id, farewell, roll: self.roll.clone() }
        };
        self.store.connect(&self.server, arrival).await.and(Ok(Some(ticket)))
    }

    /// A beat needs less room than a move, and clocks must not run while nobody can move.
    pub fn hold_clocks_until_there_is_room(&self) {
        self.is_disk_full.store(true, Ordering::Relaxed);
    }

    async fn beat(&self, closed: &[i64]) -> Result<Beat> {
        if self.is_disk_full.load(Ordering::Relaxed) {
            if let Err(error) = self.store.check_disk().await {
                return self.store.falter(&self.server).await.and(Err(error));
            }
            self.is_disk_full.store(false, Ordering::Relaxed);
        }
        self.store.beat(&self.server, closed).await
    }

    pub async fn beat_until_told_to_stop(&self) {
        let mut complaints = Complaints::about("keep people's clocks running");
        loop {
            tokio::time::sleep(BEAT_INTERVAL).await;
            let closed = self.roll.lock().closed.clone();
            match complaints.note(self.beat(&closed).await) {
                Some(beat) if beat.must_stop => return,
                Some(beat) => self.learn(beat, closed.len()),
                None => {}
            }
        }
    }

    fn learn(&self, beat: Beat, reported_closed: usize) {
        let mut roll = self.roll.lock();
        roll.closed.drain(..reported_closed);
        (roll.connections_elsewhere, roll.time) = (beat.connections_elsewhere, beat.time);
        if beat.is_first {
            roll.open.clear();
        }
        for (id, why) in beat.dismissed {
            if let (Some(sender), Dismissal::ByAdmin) = (roll.open.remove(&id), why) {
                sender.send_replace(Farewell::Dismissed);
            }
        }
    }

    /// Sends every page away, to wait for this server or find another.
    pub async fn withdraw(&self) {
        self.roll.lock().open.clear();
        let withdrawing = async {
            self.store.log_event("stopped", json!({"address": self.server.address})).await;
            self.store.withdraw_server(&self.server).await
        };
        // If this fails, the server's silence says the same a little later.
        let _ = tokio::time::timeout(WITHDRAW_TIMEOUT, withdrawing).await;
    }
}

impl Ticket {
    /// Returns once the page must go.
    pub async fn revoked(&mut self) -> Farewell {
        while self.farewell.changed().await.is_ok() {}
        *self.farewell.borrow()
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut roll = self.roll.lock();
        roll.open.remove(&self.id);
        roll.closed.push(self.id);
    }
}
