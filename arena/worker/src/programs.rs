//! Compiled bots, shared by every entrant and tournament that uses the same module.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use arena_sandbox::{Program, Sandbox};
use arena_store::Store;
use tokio::sync::OnceCell;

use crate::WorkerError;

/// A module that is compiled when it is first needed, and on nobody's clock.
pub(crate) struct LazyProgram {
    sha256: String,
    compiled: OnceCell<Program>,
}

impl LazyProgram {
    pub async fn get(&self, store: &Store, sandbox: &Sandbox) -> Result<Program, WorkerError> {
        let compile = async || {
            let (module, sandbox) = (store.module(&self.sha256).await?, sandbox.clone());
            Ok(tokio::task::spawn_blocking(move || sandbox.compile(&module))
                .await
                .map_err(WorkerError::thread)??)
        };
        self.compiled.get_or_try_init(compile).await.cloned()
    }
}

/// A program lasts for as long as someone holds it, such as a running tournament.
#[derive(Default)]
pub(crate) struct Programs(HashMap<String, Weak<LazyProgram>>);

impl Programs {
    pub fn for_modules<'a>(&mut self, hashes: impl Iterator<Item = &'a String>) -> Vec<Arc<LazyProgram>> {
        self.0.retain(|_, program| program.strong_count() > 0);
        let shared = hashes.map(|sha256| {
            let entry = self.0.entry(sha256.clone()).or_default();
            let program = entry.upgrade().unwrap_or_else(|| {
                Arc::new(LazyProgram { sha256: sha256.clone(), compiled: OnceCell::new() })
            });
            *entry = Arc::downgrade(&program);
            program
        });
        shared.collect()
    }
}

#[test]
fn a_module_is_compiled_once_and_let_go_after_its_tournaments() {
    let (mut programs, hashes) = (Programs::default(), ["a", "b", "a"].map(String::from));
    let (first, second) = (programs.for_modules(hashes.iter()), programs.for_modules(hashes[..1].iter()));
    assert!(
        Arc::ptr_eq(&first[0], &first[2])
            && Arc::ptr_eq(&first[0], &second[0])
            && !Arc::ptr_eq(&first[0], &first[1])
    );
    drop(first);
    programs.for_modules(std::iter::empty());
    assert_eq!(programs.0.keys().collect::<Vec<_>>(), ["a"]);
}
