//! Compiled bots, shared by every tournament and table that uses the same module.

use std::collections::HashMap;
use std::sync::Arc;

use arena_players::PlayerFactory;
use arena_playing::Contestant;
use arena_sandbox::{CompiledBot, Sandbox};
use arena_store::Store;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::WorkerError;

/// Past this, the least recently used are dropped. They come back from the cache on disk.
const KEPT_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct ProgramCache {
    store: Store,
    pub(crate) sandbox: Sandbox,
    cache: Arc<Mutex<LruCache<CompiledBot>>>,
}

impl ProgramCache {
    pub fn new(store: Store, sandbox: Sandbox) -> ProgramCache {
        ProgramCache {
            store,
            sandbox,
            cache: Arc::new(Mutex::new(LruCache { cells: HashMap::new(), uses: 0 })),
        }
    }

    /// What one player of it may take under this limit. Until it is compiled, that is all of the limit.
    pub(crate) fn most_memory(&self, sha256: &str, limit: u64) -> u64 {
        let cache = self.cache.lock();
        let compiled = cache.cells.get(sha256).and_then(|(_, cell)| cell.get());
        compiled.map_or(CompiledBot::most_memory_of_any(limit), |program| program.most_memory(limit))
    }

    /// A module is compiled when it is first needed, and on nobody's clock.
    pub(crate) async fn get(&self, sha256: &str) -> Result<Contestant, WorkerError> {
        let cache = || self.cache.lock();
        let cell = cache().cell(sha256);
        let compile = async || {
            let (module, sandbox) = (self.store.module(sha256).await?, self.sandbox.clone());
            let program = tokio::task::spawn_blocking(move || sandbox.compile_stored(&module)).await;
            let program = program.map_err(WorkerError::thread)??;
            cache().trim(KEPT_BYTES.saturating_sub(program.bytes()), CompiledBot::bytes);
            Ok::<_, WorkerError>(program)
        };
        Ok(Contestant::new(cell.get_or_try_init(compile).await?.clone()))
    }
}

struct LruCache<T> {
    /// Each with the count of `uses` at its last use.
    cells: HashMap<String, (u64, Arc<OnceCell<T>>)>,
    uses: u64,
}

impl<T> LruCache<T> {
    fn cell(&mut self, key: &str) -> Arc<OnceCell<T>> {
        self.uses += 1;
        let (last_use, cell) = self.cells.entry(key.to_owned()).or_default();
        *last_use = self.uses;
        cell.clone()
    }

    fn trim(&mut self, room: usize, size: impl Fn(&T) -> usize) {
        let filled = self
            .cells
            .iter()
            .filter_map(|(key, (last_use, cell))| Some((*last_use, size(cell.get()?), key.clone())));
        let mut filled: Vec<_> = filled.collect();
        filled.sort_unstable();
        let mut total = 0;
        for (_, bytes, key) in filled.into_iter().rev() {
            total += bytes;
            if total > room {
                self.cells.remove(&key);
            }
        }
    }
}

#[test]
fn the_least_recently_used_is_dropped_and_what_is_being_compiled_stays() {
    let mut cache = LruCache { cells: HashMap::new(), uses: 0 };
    let compiling = cache.cell("new");
    for key in ["a", "b", "c"] {
        cache.cell(key).set(10).unwrap();
    }
    cache.cell("a");
    cache.trim(25, |&bytes| bytes);
    assert_eq!(["a", "b", "c"].map(|key| cache.cell(key).initialized()), [true, false, true]);
    assert!(Arc::ptr_eq(&compiling, &cache.cell("new")));
}
