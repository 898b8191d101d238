use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arena_players::{Bot, Engine, HostFault, Player, Setup};
use arena_sdk::wire::Request;
use wasmtime::{InstancePre, Store, UpdateDeadline};

use crate::command::Command;
use crate::exports::ExportsPlayer;
use crate::files::Files;
use crate::interface::{Kind, MEMORY};
use crate::state::State;
use crate::supervisor;

/// A player's stack, table and the host's own records of it.
const OVERHEAD_BYTES: u64 = 4 << 20;

/// A compiled bot.
#[derive(Clone)]
pub struct Program {
    pub(crate) prepared: InstancePre<State>,
    pub(crate) kind: Kind,
    pub(crate) files: Arc<Files>,
    pub(crate) bytes: usize,
    pub(crate) interrupted: Arc<AtomicBool>,
}

impl Program {
    /// The host's memory that its code and its files take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The most that a player of any bot takes under this limit.
    pub fn most_memory_of_any(limit: u64) -> u64 {
        limit + OVERHEAD_BYTES
    }

    pub(crate) fn refuse_if_interrupted(&self) -> Result<(), HostFault> {
        let is_interrupted = self.interrupted.load(Ordering::Relaxed) || supervisor::is_interrupted();
        if is_interrupted { Err(HostFault::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn store(&self, request: &Request) -> Store<State> {
        let state = State::new(request.seed, request.memory_limit, self.files.clone());
        let mut store = Store::new(self.prepared.module().engine(), state);
        store.limiter(|state| &mut state.limiter);
        let program = self.clone();
        store.epoch_deadline_callback(move |mut store| {
            let State { meter, limiter, .. } = store.data_mut();
            meter.pause_for(supervisor::give_way);
            program.refuse_if_interrupted()?;
            meter.tick(limiter.memory_bytes)?;
            Ok(UpdateDeadline::Continue(1))
        });
        store
    }
}

impl Bot for Program {
    fn most_memory(&self, limit: u64) -> u64 {
        let declared =
            self.prepared.module().get_export(MEMORY).and_then(|export| export.memory()?.maximum());
        Program::most_memory_of_any(declared.map_or(limit, |pages| limit.min(pages << 16)))
    }

    fn is_engine(&self) -> bool {
        self.kind == Kind::Engine
    }

    fn can_be_metered(&self) -> bool {
        true
    }

    fn player(&self, setup: Setup) -> Box<dyn Player> {
        let program = self.clone();
        match self.kind {
            Kind::Exports => Box::new(ExportsPlayer::new(program, &setup)),
            Kind::Engine => {
                Box::new(Engine::new(setup, move |request| Ok(Box::new(Command::new(&program, request)))))
            }
        }
    }
}
