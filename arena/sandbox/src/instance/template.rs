//! From a linked module to a store that one instance runs in.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arena_players::HostFault;
use arena_sdk::wire::Request;
use wasmtime::{InstancePre, Store, UpdateDeadline};

use super::state::InstanceState;
use super::supervisor;
use crate::module::data_files::DataFiles;

/// What every instance of one module is made from.
#[derive(Clone)]
pub(crate) struct InstanceTemplate {
    pub linked: InstancePre<InstanceState>,
    pub files: Arc<DataFiles>,
    pub interrupted: Arc<AtomicBool>,
}

impl InstanceTemplate {
    pub fn refuse_if_interrupted(&self) -> Result<(), HostFault> {
        let is_interrupted = self.interrupted.load(Ordering::Relaxed) || supervisor::is_interrupted();
        if is_interrupted { Err(HostFault::Interrupted) } else { Ok(()) }
    }

    pub fn store(&self, request: &Request) -> Store<InstanceState> {
        let state = InstanceState::new(request.seed, request.memory_limit, self.files.clone());
        let mut store = Store::new(self.linked.module().engine(), state);
        store.limiter(|state| &mut state.limiter);
        let template = self.clone();
        store.epoch_deadline_callback(move |mut store| {
            let InstanceState { meter, limiter, .. } = store.data_mut();
            meter.pause_for(supervisor::give_way);
            template.refuse_if_interrupted()?;
            meter.tick(limiter.memory_bytes)?;
            Ok(UpdateDeadline::Continue(1))
        });
        store
    }
}
