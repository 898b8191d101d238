use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sha2::{Digest, Sha256};
use wasmtime::{Config, Engine, InstancePre, Linker, Module, PoolingAllocationConfig, WasmFeatures};

use crate::check::{self, MAX_TABLE_ELEMENTS, ModuleError};
use crate::state::State;
use crate::{HostFault, imports};

const BOT_STACK_BYTES: usize = 1 << 20;
/// A bot runs on its caller's stack, and overflowing that would abort the process.
pub const THREAD_STACK_BYTES: usize = BOT_STACK_BYTES + (3 << 20);
/// How often a running bot is checked against real time. Verdicts do not depend on it.
const TICK: Duration = Duration::from_millis(10);

/// Compiles bots, and holds the room that they run in.
#[derive(Clone)]
pub struct Sandbox {
    linker: Arc<Linker<State>>,
    interrupted: Arc<AtomicBool>,
}

/// A compiled bot, from which any number of fresh [`crate::Player`]s can be made.
#[derive(Clone)]
pub struct Program {
    pub(crate) prepared: InstancePre<State>,
    pub(crate) interrupted: Arc<AtomicBool>,
}

impl Sandbox {
    /// A sandbox with room for so many games at once.
    pub fn new(games: usize) -> Result<Sandbox, HostFault> {
        // The pool reserves much address space, which some systems refuse; bots run the same without it.
        let engine = Engine::new(config().allocation_strategy(pool(2 * games as u32)))
            .or_else(|_| Engine::new(&config()))?;
        let ticking = engine.weak();
        let tick = move || {
            while ticking.upgrade().inspect(Engine::increment_epoch).is_some() {
                std::thread::sleep(TICK);
            }
        };
        std::thread::Builder::new()
            .name("epoch".into())
            .spawn(tick)
            .map_err(|error| HostFault::Runtime(error.to_string()))?;
        Ok(Sandbox { linker: Arc::new(imports::linker(&engine)?), interrupted: Arc::default() })
    }

    /// Checks and compiles a module. None of its code runs.
    pub fn compile(&self, bytes: &[u8]) -> Result<Program, ModuleError> {
        let invalid =
            |error: wasmtime::Error| ModuleError::Invalid(check::printable(&error.root_cause().to_string()));
        check::bytes(bytes)?;
        let module = Module::from_binary(self.linker.engine(), bytes).map_err(invalid)?;
        check::interface(&module)?;
        let prepared = self.linker.instantiate_pre(&module).map_err(invalid)?;
        Ok(Program { prepared, interrupted: self.interrupted.clone() })
    }

    /// Stops every bot, now and from now on, with [`HostFault::Interrupted`].
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }
}

/// The hash by which a module is known, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn config() -> Config {
    let offered = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES)
        | WasmFeatures::TAIL_CALL
        | WasmFeatures::EXTENDED_CONST;
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(offered, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .epoch_interruption(true)
        .max_wasm_stack(BOT_STACK_BYTES);
    config
}

fn pool(instances: u32) -> PoolingAllocationConfig {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(instances)
        .total_memories(instances)
        .total_tables(instances)
        .table_elements(MAX_TABLE_ELEMENTS)
        .max_core_instance_size(16 << 20);
    pool
}
