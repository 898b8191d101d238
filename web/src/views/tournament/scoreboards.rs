//! Fitting hundreds of bots takes long enough to slow their games, so readers share a fit for a while.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Instant;

use arena_store::{Access, Scoreboard, Store};
use tokio::sync::OnceCell;

use crate::error::Result;

/// A table with no more entrants than this is always read anew.
const FEW: usize = 100;
/// A larger one is kept so many times as long as it took to read.
const KEPT_FOR: u32 = 9;

type Reading = OnceCell<Arc<Scoreboard>>;

#[derive(Default)]
pub struct Scoreboards(Mutex<HashMap<Access, Weak<Reading>>>);

impl Scoreboards {
    pub(super) async fn get(&self, store: &Store, access: Access) -> Result<Arc<Scoreboard>> {
        let reading = self.reading(access);
        let read = async {
            let began = Instant::now();
            let scoreboard = store.scoreboard(access).await?;
            if scoreboard.entrants.len() > FEW {
                let (kept, span) = (reading.clone(), began.elapsed() * KEPT_FOR);
                tokio::spawn(async move {
                    tokio::time::sleep(span).await;
                    drop(kept);
                });
            }
            Ok(Arc::new(scoreboard))
        };
        reading.get_or_try_init(|| read).await.cloned()
    }

    /// The one that is under way or kept, or else a new one.
    fn reading(&self, access: Access) -> Arc<Reading> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, reading| reading.strong_count() > 0);
        let reading = all.get(&access).and_then(Weak::upgrade).unwrap_or_default();
        all.insert(access, Arc::downgrade(&reading));
        reading
    }
}
