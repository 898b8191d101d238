//! One reader of the database for each topic, however many sockets follow it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use actix_web::web;
use arena_store::Wakeups;
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::snapshot::{Snapshot, Subject, Topic};
use crate::Site;
use crate::error::Result;

const POLL: Duration = Duration::from_secs(1);
/// A tournament of quick games changes faster than anyone can read.
const TOURNAMENT_REST: Duration = Duration::from_millis(400);

type Feed = watch::Sender<Arc<Snapshot>>;

pub struct Hub {
    feeds: Mutex<HashMap<Topic, Feed>>,
    runtime: Handle,
}

impl Hub {
    pub fn new() -> Hub {
        Hub { feeds: Mutex::default(), runtime: Handle::current() }
    }

    fn feeds(&self) -> MutexGuard<'_, HashMap<Topic, Feed>> {
        self.feeds.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The topic's latest state. A slow reader skips states, and delays nobody.
pub async fn subscribe(site: web::Data<Site>, topic: Topic) -> Result<watch::Receiver<Arc<Snapshot>>> {
    if let Some(feed) = site.hub.feeds().get(&topic) {
        return Ok(feed.subscribe());
    }
    let wakeups = site.store.wakeups();
    let first = Arc::new(topic.load(&site).await?);
    let mut feeds = site.hub.feeds();
    let feed = feeds.entry(topic).or_insert_with(|| {
        let feed = watch::Sender::new(first);
        site.hub.runtime.spawn(follow(site.clone(), topic, feed.clone(), wakeups));
        feed
    });
    Ok(feed.subscribe())
}

async fn follow(site: web::Data<Site>, topic: Topic, feed: Feed, mut wakeups: Wakeups) {
    loop {
        if let Subject::Tournament(_) = topic.subject {
            tokio::time::sleep(TOURNAMENT_REST).await;
        }
        wakeups.wait(POLL, |wakeup| wakeup == topic.wakeup()).await;
        {
            // Subscribing takes this lock too, so nobody can join a feed that is closing.
            let mut feeds = site.hub.feeds();
            if feed.receiver_count() == 0 {
                feeds.remove(&topic);
                return;
            }
        }
        // An error has been logged, and the next round tries again.
        if let Ok(snapshot) = topic.load(&site).await
            && snapshot != **feed.borrow()
        {
            feed.send_replace(Arc::new(snapshot));
        }
    }
}
