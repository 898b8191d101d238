use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use arena_players::HostFault;
use sha2::{Digest, Sha256};
use wasmtime::{Config, Engine, Linker, Module, PoolingAllocationConfig, Store, WasmFeatures};

use crate::files::Files;
use crate::interface::{self, Kind, Offered};
use crate::limits::{self, Limits};
use crate::state::State;
use crate::{
    Cache, LoadError, MemoryBudget, ModuleError, Program, backtrace, compiler, imports, meter, wasi,
};

/// A bot runs on its caller's stack, and overflowing that would abort the process.
pub const THREAD_STACK_BYTES: usize = limits::STACK_BYTES + (3 << 20);
/// How often a running bot is checked against real time. Verdicts do not depend on it.
const TICK: Duration = Duration::from_millis(10);
/// For stored modules. Whoever takes in new ones bounds those, so that they keep no game waiting.
const COMPILERS_AT_ONCE: u64 = 2;

pub struct Settings {
    /// How many bots can be in play at once.
    pub players: usize,
    /// A program that answers to [`compiler::COMMAND`]. Without one, modules are compiled in this process,
    /// under no limits.
    pub compiler: Option<PathBuf>,
    pub cache: Option<Cache>,
    pub limits: Limits,
}

/// Compiles bots, and holds the room that they run in.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    settings: Settings,
    for_exports: Linker<State>,
    for_engines: Linker<State>,
    offered: Offered,
    /// Compiled code suits only the version, settings and processor that it was made for.
    compatibility: u64,
    compilers: MemoryBudget,
    interrupted: Arc<AtomicBool>,
}

impl Sandbox {
    pub fn new(settings: Settings) -> Result<Sandbox, HostFault> {
        // The pool reserves much address space, which some systems refuse; bots run the same without it.
        let engine = Engine::new(config().allocation_strategy(pool(settings.players as u32)))
            .or_else(|_| Engine::new(&config()))
            .map_err(HostFault::runtime)?;
        let ticking = engine.weak();
        let tick = move || {
            while ticking.upgrade().inspect(Engine::increment_epoch).is_some() {
                std::thread::sleep(TICK);
            }
        };
        std::thread::Builder::new().name("epoch".into()).spawn(tick).map_err(HostFault::runtime)?;
        let shared = Shared::new(&engine, settings).map_err(HostFault::runtime)?;
        Ok(Sandbox(Arc::new(shared)))
    }

    pub fn limits(&self) -> Limits {
        self.0.settings.limits
    }

    /// Checks and compiles a module. None of its code runs.
    pub fn compile(&self, bytes: &[u8]) -> Result<Program, LoadError> {
        self.load(bytes, self.limits())
    }

    /// For a module that [`Sandbox::compile`] has accepted before, here or elsewhere.
    pub fn compile_stored(&self, bytes: &[u8]) -> Result<Program, LoadError> {
        self.load(bytes, self.limits().for_stored())
    }

    /// Like [`Sandbox::compile_stored`], but past the cache, and so a test of this machine's compiler.
    pub fn compile_afresh(&self, bytes: &[u8]) -> Result<Program, LoadError> {
        self.link(bytes, &self.translate(bytes, self.limits().for_stored())?)
    }

    /// Stops every bot and compiler, now and from now on, with [`HostFault::Interrupted`].
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Ordering::Relaxed);
    }

    fn load(&self, bytes: &[u8], limits: Limits) -> Result<Program, LoadError> {
        ModuleError::unless_wasm(bytes, limits.module_bytes)?;
        let (key, cache) =
            (format!("{}-{:016x}", sha256(bytes), self.0.compatibility), &self.0.settings.cache);
        if let Some(artifact) = cache.as_ref().and_then(|cache| cache.get(&key))
            && let Ok(program) = self.link(bytes, &artifact)
        {
            return Ok(program);
        }
        let artifact = self.translate(bytes, limits)?;
        let program = self.link(bytes, &artifact)?;
        // Without room on the disk, it is compiled again the next time.
        let _ = cache.as_ref().map(|cache| cache.put(&key, &artifact));
        Ok(program)
    }

    fn translate(&self, bytes: &[u8], limits: Limits) -> Result<Vec<u8>, LoadError> {
        match &self.0.settings.compiler {
            Some(program) => {
                let _turn = limits.is_for_stored.then(|| self.0.compilers.reserve(1)).transpose()?;
                compiler::compile_in_child(program, bytes, limits, &self.0.interrupted)
            }
            None => Ok(compiler::compile(self.0.for_exports.engine(), bytes, limits.is_for_stored)?),
        }
    }

    fn link(&self, bytes: &[u8], artifact: &[u8]) -> Result<Program, LoadError> {
        #[expect(
            unsafe_code,
            reason = "an artifact comes from our own compiler, directly or through the cache"
        )]
        let module = unsafe { Module::deserialize(self.0.for_exports.engine(), artifact) };
        let module = module.map_err(HostFault::runtime)?;
        let kind = interface::check(&module, &self.0.offered)?;
        let linker = if kind == Kind::Engine { &self.0.for_engines } else { &self.0.for_exports };
        let prepared =
            linker.instantiate_pre(&module).map_err(|error| ModuleError::invalid(error.root_cause()))?;
        let files = Arc::new(Files::of(bytes)?);
        let bytes = artifact.len() + files.bytes();
        Ok(Program { prepared, kind, files, bytes, interrupted: self.0.interrupted.clone() })
    }
}

impl Shared {
    fn new(engine: &Engine, settings: Settings) -> wasmtime::Result<Shared> {
        let (mut for_exports, mut for_engines) = (Linker::new(engine), Linker::new(engine));
        imports::add_to(&mut for_exports)?;
        wasi::add_to(&mut for_exports, Kind::Exports)?;
        wasi::add_to(&mut for_engines, Kind::Engine)?;

        let mut store = Store::new(engine, State::unused());
        let defined: Vec<_> = for_exports
            .iter(&mut store)
            .map(|(module, name, item)| ((module.into(), name.into()), item))
            .collect();
        let offered =
            defined.into_iter().map(|(name, item)| (name, interface::type_name(&item.ty(&store)))).collect();
        let mut hasher = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut hasher);
        Ok(Shared {
            settings,
            for_exports,
            for_engines,
            offered,
            compatibility: hasher.finish(),
            compilers: MemoryBudget::new(COMPILERS_AT_ONCE),
            interrupted: Arc::default(),
        })
    }
}

/// The hash by which a module is known, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub(crate) fn config() -> Config {
    let offered = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES)
        | WasmFeatures::TAIL_CALL
        | WasmFeatures::EXTENDED_CONST;
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(offered, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .operator_cost(meter::instruction_costs())
        .epoch_interruption(true)
        .wasm_backtrace_max_frames(NonZero::new(backtrace::FRAMES))
        .max_wasm_stack(limits::STACK_BYTES)
        .async_stack_size(THREAD_STACK_BYTES);
    config
}

fn pool(instances: u32) -> PoolingAllocationConfig {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(instances)
        .total_memories(instances)
        .total_tables(instances)
        .total_stacks(instances)
        .table_elements(limits::TABLE_ELEMENTS)
        // Clearing one page by hand is quicker than giving it back to the system and faulting it in again.
        .table_keep_resident(4096)
        // Only a check, and the limits on functions and globals are the ones that explain themselves.
        .max_core_instance_size(1 << 30);
    pool
}
