//! One reading for all who ask for the same thing while the one before it is under way.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;

use crate::Result;

/// The latest reading, and when it began.
type Desk<T> = tokio::sync::Mutex<Option<(Instant, T)>>;

pub(crate) struct SharedReadings<K, T>(Mutex<HashMap<K, Weak<Desk<T>>>>);

impl<K, T> Default for SharedReadings<K, T> {
    fn default() -> Self {
        SharedReadings(Mutex::default())
    }
}

impl<K: Eq + Hash, T: Clone> SharedReadings<K, T> {
    /// Nobody gets a reading that began before they asked, so each sees their own changes.
    pub async fn get(&self, key: K, read: impl Future<Output = Result<T>>) -> Result<T> {
        let (asked_at, desk) = (Instant::now(), self.desk(key));
        let mut latest = desk.lock().await;
        if let Some((_, reading)) = latest.as_ref().filter(|(began, _)| *began > asked_at) {
            return Ok(reading.clone());
        }
        let (began, reading) = (Instant::now(), read.await?);
        *latest = (Arc::strong_count(&desk) > 1).then(|| (began, reading.clone()));
        Ok(reading)
    }

    fn desk(&self, key: K) -> Arc<Desk<T>> {
        let mut desks = self.0.lock();
        desks.retain(|_, desk| desk.strong_count() > 0);
        let filed = desks.entry(key).or_default();
        let desk = filed.upgrade().unwrap_or_default();
        *filed = Arc::downgrade(&desk);
        desk
    }
}

#[tokio::test]
async fn those_who_come_during_a_reading_share_the_next() {
    let (shared, readings) = (SharedReadings::default(), std::cell::Cell::new(0));
    let ask = async |key| {
        let read = async {
            let number = readings.replace(readings.get() + 1);
            tokio::task::yield_now().await;
            Ok(number)
        };
        shared.get(key, read).await.unwrap()
    };
    assert_eq!(futures_util::future::join_all(["a", "a", "b", "a", "a"].map(ask)).await, [0, 2, 1, 2, 2]);
    assert_eq!(ask("a").await, 3);
}
