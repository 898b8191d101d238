//! One reader of the database for each topic, however many sockets follow it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use actix_web::web;
use arena_store::{Wakeup, Wakeups};
use tokio::runtime::Handle;
use tokio::sync::watch;

use crate::Site;
use crate::error::Result;

const RETRY: Duration = Duration::from_secs(1);

/// Something that pages show and that changes.
pub trait Topic: Copy + Eq + Hash + Send + Sync + 'static {
    type State: PartialEq + Send + Sync;

    fn wakeup(self) -> Wakeup;

    /// The least time between two readings, and the most.
    fn pace(self) -> (Duration, Duration);

    fn load(self, site: &Site) -> impl Future<Output = Result<Self::State>> + Send;
}

type Sender<T> = watch::Sender<Arc<<T as Topic>::State>>;

pub struct Hub {
    /// For each type of topic, a map from topics to their senders.
    senders: Mutex<HashMap<TypeId, Box<dyn Any + Send>>>,
    runtime: Handle,
}

/// A topic's latest state. A slow reader skips states, and delays nobody.
pub struct Feed<T: Topic>(watch::Receiver<Arc<T::State>>);

impl Hub {
    pub fn new() -> Hub {
        Hub { senders: Mutex::default(), runtime: Handle::current() }
    }

    /// Under one lock, so that nobody can join a feed that is closing.
    fn with_senders<T: Topic, R>(&self, work: impl FnOnce(&mut HashMap<T, Sender<T>>) -> R) -> R {
        let mut all = self.senders.lock().unwrap_or_else(PoisonError::into_inner);
        let own = all.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(HashMap::<T, Sender<T>>::new()));
        work(own.downcast_mut().expect("each map is filed under its own type"))
    }
}

impl<T: Topic> Feed<T> {
    pub async fn of(site: &web::Data<Site>, topic: T) -> Result<Feed<T>> {
        let running =
            site.hub.with_senders::<T, _>(|senders| senders.get(&topic).map(Sender::<T>::subscribe));
        if let Some(receiver) = running {
            return Ok(Feed(receiver));
        }
        let wakeups = site.store.wakeups(topic.wakeup());
        let first = Arc::new(topic.load(site).await?);
        Ok(Feed(site.hub.with_senders::<T, _>(|senders| {
            let sender = senders.entry(topic).or_insert_with(|| {
                let sender = watch::Sender::new(first);
                site.hub.runtime.spawn(follow(site.clone(), topic, sender.clone(), wakeups));
                sender
            });
            sender.subscribe()
        })))
    }

    pub fn latest(&mut self) -> Arc<T::State> {
        self.0.borrow_and_update().clone()
    }

    /// Returns when there is a state that [`Feed::latest`] has not given.
    pub async fn changed(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}

async fn follow<T: Topic>(site: web::Data<Site>, topic: T, sender: Sender<T>, mut wakeups: Wakeups) {
    let (rest, poll) = topic.pace();
    let mut patience = poll;
    loop {
        if !rest.is_zero() {
            tokio::time::sleep(rest).await;
        }
        wakeups.wait(patience).await;
        if site.hub.with_senders::<T, _>(|senders| sender.is_closed() && senders.remove(&topic).is_some()) {
            return;
        }
        // An error has been logged.
        let loaded = topic.load(&site).await;
        patience = if loaded.is_ok() { poll } else { RETRY };
        if let Ok(state) = loaded
            && state != **sender.borrow()
        {
            sender.send_replace(Arc::new(state));
        }
    }
}
