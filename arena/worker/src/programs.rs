//! Compiled bots, shared by every tournament and table that uses the same module.

use std::collections::HashMap;
use std::sync::Arc;

use arena_players::Bot;
use arena_sandbox::{Program, Sandbox};
use arena_store::Store;
use arena_tournaments::Contestant;
use parking_lot::Mutex;
use tokio::sync::OnceCell;

use crate::WorkerError;

/// Past this, those that have rested longest are let go. They come back from the cache on disk.
const KEPT_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct Programs {
    store: Store,
    pub(crate) sandbox: Sandbox,
    shelf: Arc<Mutex<Shelf<Program>>>,
}

impl Programs {
    pub fn new(store: Store, sandbox: Sandbox) -> Programs {
        Programs { store, sandbox, shelf: Arc::new(Mutex::new(Shelf { slots: HashMap::new(), uses: 0 })) }
    }

    /// What one player of it may take under this limit. Until it is compiled, that is all of the limit.
    pub(crate) fn most_memory(&self, sha256: &str, limit: u64) -> u64 {
        let shelf = self.shelf.lock();
        let compiled = shelf.slots.get(sha256).and_then(|(_, slot)| slot.get());
        compiled.map_or(Program::most_memory_of_any(limit), |program| program.most_memory(limit))
    }

    /// A module is compiled when it is first needed, and on nobody's clock.
    pub(crate) async fn get(&self, sha256: &str) -> Result<Contestant, WorkerError> {
        let shelf = || self.shelf.lock();
        let slot = shelf().slot(sha256);
        let compile = async || {
            let (module, sandbox) = (self.store.module(sha256).await?, self.sandbox.clone());
            let program = tokio::task::spawn_blocking(move || sandbox.compile_stored(&module)).await;
            let program = program.map_err(WorkerError::thread)??;
            shelf().trim(KEPT_BYTES.saturating_sub(program.bytes()), Program::bytes);
            Ok::<_, WorkerError>(program)
        };
        Ok(Contestant::new(slot.get_or_try_init(compile).await?.clone()))
    }
}

struct Shelf<T> {
    /// Each with the count of `uses` at its last use.
    slots: HashMap<String, (u64, Arc<OnceCell<T>>)>,
    uses: u64,
}

impl<T> Shelf<T> {
    fn slot(&mut self, key: &str) -> Arc<OnceCell<T>> {
        self.uses += 1;
        let (last_use, slot) = self.slots.entry(key.to_owned()).or_default();
        *last_use = self.uses;
        slot.clone()
    }

    fn trim(&mut self, room: usize, size: impl Fn(&T) -> usize) {
        let filled = self
            .slots
            .iter()
            .filter_map(|(key, (last_use, slot))| Some((*last_use, size(slot.get()?), key.clone())));
        let mut filled: Vec<_> = filled.collect();
        filled.sort_unstable();
        let mut total = 0;
        for (_, bytes, key) in filled.into_iter().rev() {
            total += bytes;
            if total > room {
                self.slots.remove(&key);
            }
        }
    }
}

#[test]
fn what_has_rested_longest_is_let_go_and_what_is_being_compiled_stays() {
    let mut shelf = Shelf { slots: HashMap::new(), uses: 0 };
    let compiling = shelf.slot("new");
    for key in ["a", "b", "c"] {
        shelf.slot(key).set(10).unwrap();
    }
    shelf.slot("a");
    shelf.trim(25, |&bytes| bytes);
    assert_eq!(["a", "b", "c"].map(|key| shelf.slot(key).initialized()), [true, false, true]);
    assert!(Arc::ptr_eq(&compiling, &shelf.slot("new")));
}
