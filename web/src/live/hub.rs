//! One reader of the database for each topic, however many sockets follow it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Duration;

use actix_web::web;
use arena_store::{Wakeup, Wakeups};
use futures_util::stream::{self, LocalBoxStream, StreamExt};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::{OnceCell, watch};

use super::crowd::Crowd;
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

pub struct Hub {
    /// For each type of topic, a map from topics to their channels.
    channels: Mutex<HashMap<TypeId, Box<dyn Any + Send>>>,
    runtime: Handle,
}

/// It lasts for as long as some feed holds it.
struct Channel<T: Topic> {
    site: web::Data<Site>,
    topic: T,
    /// Those who arrive during the first reading wait for it.
    sender: OnceCell<watch::Sender<Arc<T::State>>>,
    crowd: Crowd,
}

/// A topic's latest state. A slow reader skips states, and delays nobody.
pub struct Feed<T: Topic> {
    receiver: watch::Receiver<Arc<T::State>>,
    channel: Arc<Channel<T>>,
    /// Its place in the crowd, once it has waited.
    place: Option<watch::Receiver<()>>,
}

impl Hub {
    pub fn new() -> Hub {
        Hub { channels: Mutex::default(), runtime: Handle::current() }
    }

    fn with_channels<T: Topic, R>(&self, work: impl FnOnce(&mut HashMap<T, Weak<Channel<T>>>) -> R) -> R {
        let mut all = self.channels.lock();
        let own =
            all.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(HashMap::<T, Weak<Channel<T>>>::new()));
        work(own.downcast_mut().expect("each map is filed under its own type"))
    }
}

impl<T: Topic> Drop for Channel<T> {
    fn drop(&mut self) {
        self.site.hub.with_channels::<T, _>(|channels| {
            if channels.get(&self.topic).is_some_and(|filed| filed.strong_count() == 0) {
                channels.remove(&self.topic);
            }
        });
    }
}

impl<T: Topic> Feed<T> {
    pub async fn of(site: &web::Data<Site>, topic: T) -> Result<Feed<T>> {
        let channel = site.hub.with_channels(|channels| {
            let filed = channels.entry(topic).or_default();
            let channel = filed.upgrade().unwrap_or_else(|| {
                Arc::new(Channel {
                    site: site.clone(),
                    topic,
                    sender: OnceCell::new(),
                    crowd: Crowd::default(),
                })
            });
            *filed = Arc::downgrade(&channel);
            channel
        });
        let start = async || {
            let wakeups = site.store.wakeups(topic.wakeup());
            let sender = watch::Sender::new(Arc::new(topic.load(site).await?));
            site.hub.runtime.spawn(follow(Arc::downgrade(&channel), topic, sender.clone(), wakeups));
            Result::Ok(sender)
        };
        Ok(Feed { receiver: channel.sender.get_or_try_init(start).await?.subscribe(), channel, place: None })
    }

    pub fn latest(&mut self) -> Arc<T::State> {
        self.receiver.borrow_and_update().clone()
    }

    /// Returns when there is a state that [`Feed::latest`] has not given.
    pub async fn changed(&mut self) {
        let place = self.place.get_or_insert_with(|| self.channel.crowd.join(&self.receiver));
        // The channel holds both senders, so neither can fail.
        while self.receiver.has_changed().is_ok_and(|has| !has) && place.changed().await.is_ok() {}
    }

    /// An item for each later state. Between them it stays in the topic's queue of waiters, so that a socket
    /// which follows several topics pays only for the one that has changed.
    pub fn changes(&self) -> LocalBoxStream<'static, ()> {
        changes_of(self.channel.crowd.join(&self.receiver))
    }

    /// The same, without waiting for the rest of the crowd.
    pub fn changes_at_once(&self) -> LocalBoxStream<'static, ()> {
        changes_of(self.receiver.clone())
    }
}

fn changes_of<T: 'static>(receiver: watch::Receiver<T>) -> LocalBoxStream<'static, ()> {
    let next =
        async |mut receiver: watch::Receiver<T>| receiver.changed().await.ok().map(|()| ((), receiver));
    stream::unfold(receiver, next).boxed_local()
}

async fn follow<T: Topic>(
    channel: Weak<Channel<T>>,
    topic: T,
    sender: watch::Sender<Arc<T::State>>,
    mut wakeups: Wakeups,
) {
    let (rest, poll) = topic.pace();
    let mut patience = poll;
    loop {
        if !rest.is_zero() {
            tokio::time::sleep(rest).await;
        }
        wakeups.wait(patience).await;
        let Some(site) = channel.upgrade().map(|channel| channel.site.clone()) else { return };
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
