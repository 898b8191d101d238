//! One reading for all who ask for the same thing while the one before it is under way.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;

use crate::Result;

/// The latest reading, and when it began.
type Latest<T> = tokio::sync::Mutex<Option<(Instant, T)>>;

pub(crate) struct SingleFlight<K, T>(Mutex<HashMap<K, Weak<Latest<T>>>>);

impl<K, T> Default for SingleFlight<K, T> {
    fn default() -> Self {
        SingleFlight(Mutex::default())
    }
}

impl<K: Eq + Hash, T: Clone> SingleFlight<K, T> {
    /// Nobody gets a reading that began before they asked, so each sees their own changes.
    pub async fn get(&self, key: K, read: impl Future<Output = Result<T>>) -> Result<T> {
        let (asked_at, entry) = (Instant::now(), self.entry(key));
        let mut latest = entry.lock().await;
        if let Some((_, reading)) = latest.as_ref().filter(|(began, _)| *began > asked_at) {
            return Ok(reading.clone());
        }
        let (began, reading) = (Instant::now(), read.await?);
        *latest = (Arc::strong_count(&entry) > 1).then(|| (began, reading.clone()));
        Ok(reading)
    }

    fn entry(&self, key: K) -> Arc<Latest<T>> {
        let mut by_key = self.0.lock();
        by_key.retain(|_, entry| entry.strong_count() > 0);
        let filed = by_key.entry(key).or_default();
        let entry = filed.upgrade().unwrap_or_default();
        *filed = Arc::downgrade(&entry);
        entry
    }
}

#[tokio::test]
async fn those_who_come_during_a_reading_share_the_next() {
    let (shared, readings) = (SingleFlight::default(), std::cell::Cell::new(0));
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
