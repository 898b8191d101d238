//! One reader of the database for each topic, however many sockets follow it.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Duration;

use arena_store::{Store, Wakeup, Wakeups};
use futures_util::stream::{self, LocalBoxStream, StreamExt};
use parking_lot::Mutex;
use tokio::runtime::Handle;
use tokio::sync::{OnceCell, watch};

use super::wake_batches::WakeBatches;
use crate::shared::error::Result;

const RETRY: Duration = Duration::from_secs(1);

/// Something that pages show and that changes.
pub trait Topic: Copy + Eq + Hash + Send + Sync + 'static {
    type State: PartialEq + Send + Sync;

    /// The least time between two readings.
    const REST: Duration = Duration::from_millis(100);
    /// The most. Each person has topics of their own, which must cost nothing while they are quiet.
    const POLL: Duration = Duration::from_secs(60);

    fn wakeup(self) -> Wakeup;

    fn load(self, store: &Store) -> impl Future<Output = Result<Self::State>> + Send;
}

pub struct Hub {
    store: Store,
    /// For each type of topic, a map from topics to their channels.
    channels: Mutex<HashMap<TypeId, Box<dyn Any + Send>>>,
    runtime: Handle,
}

/// It lasts for as long as some feed holds it.
struct Channel<T: Topic> {
    hub: Arc<Hub>,
    topic: T,
    /// Those who arrive during the first reading wait for it.
    sender: OnceCell<watch::Sender<Arc<T::State>>>,
    batches: Arc<WakeBatches>,
}

/// A topic's latest state. A slow reader skips states, and delays nobody.
pub struct Feed<S> {
    receiver: watch::Receiver<Arc<S>>,
    batches: Arc<WakeBatches>,
    /// The batch that it is woken with, once it has waited.
    batch: Option<watch::Receiver<()>>,
    _channel: Arc<dyn Send + Sync>,
}

impl Hub {
    pub fn new(store: Store) -> Arc<Hub> {
        Arc::new(Hub { store, channels: Mutex::default(), runtime: Handle::current() })
    }

    pub async fn subscribe<T: Topic>(self: &Arc<Hub>, topic: T) -> Result<Feed<T::State>> {
        let channel = self.with_channels(|channels| {
            let filed = channels.entry(topic).or_default();
            let channel = filed.upgrade().unwrap_or_else(|| {
                Arc::new(Channel {
                    hub: self.clone(),
                    topic,
                    sender: OnceCell::new(),
                    batches: Arc::default(),
                })
            });
            *filed = Arc::downgrade(&channel);
            channel
        });
        let start = async || {
            let wakeups = self.store.wakeups(topic.wakeup());
            let sender = watch::Sender::new(Arc::new(topic.load(&self.store).await?));
            self.runtime.spawn(follow(Arc::downgrade(&channel), topic, sender.clone(), wakeups));
            Result::Ok(sender)
        };
        let receiver = channel.sender.get_or_try_init(start).await?.subscribe();
        Ok(Feed { receiver, batches: channel.batches.clone(), batch: None, _channel: channel })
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
        self.hub.with_channels::<T, _>(|channels| {
            if channels.get(&self.topic).is_some_and(|filed| filed.strong_count() == 0) {
                channels.remove(&self.topic);
            }
        });
    }
}

/// Where a socket gets its states from: the hub, or a run on this machine.
pub trait StateSource<S> {
    fn latest(&mut self) -> Arc<S>;

    /// Returns when there is a state that `latest` has not given.
    async fn changed(&mut self);
}

impl<S: 'static> StateSource<S> for Feed<S> {
    fn latest(&mut self) -> Arc<S> {
        self.receiver.borrow_and_update().clone()
    }

    async fn changed(&mut self) {
        let batch = self.batch.get_or_insert_with(|| self.batches.join(&self.receiver));
        // The channel holds both senders, so neither can fail.
        while self.receiver.has_changed().is_ok_and(|has| !has) && batch.changed().await.is_ok() {}
    }
}

impl<S: 'static> Feed<S> {
    /// An item for each later state. Between them it stays in the topic's queue of waiters, so that a socket
    /// which follows several topics pays only for the one that has changed.
    pub fn changes(&self) -> LocalBoxStream<'static, ()> {
        changes_of(self.batches.join(&self.receiver))
    }

    /// The same, without waiting for a batch's turn.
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
    let mut poll = T::POLL;
    loop {
        if !T::REST.is_zero() {
            tokio::time::sleep(T::REST).await;
        }
        wakeups.wait(poll).await;
        let Some(hub) = channel.upgrade().map(|channel| channel.hub.clone()) else { return };
        // An error has been logged.
        let loaded = topic.load(&hub.store).await;
        poll = if loaded.is_ok() { T::POLL } else { RETRY };
        if let Ok(state) = loaded
            && state != **sender.borrow()
        {
            sender.send_replace(Arc::new(state));
        }
    }
}
