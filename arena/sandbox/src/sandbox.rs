//! Turns a module into a bot that can play.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use arena_players::HostFault;
use sha2::{Digest, Sha256};
use wasmtime::{Engine, Linker, Module, Store};

use crate::abi::BotKind;
use crate::imports::{arena, wasi};
use crate::instance::state::InstanceState;
use crate::instance::template::InstanceTemplate;
use crate::limits::CompileLimits;
use crate::module::data_files::DataFiles;
use crate::module::interface::{self, Offered};
use crate::wasmtime_config::{config, pool};
use crate::{CompileCache, CompiledBot, LoadError, MemoryBudget, ModuleError, compiler};

/// How often a running bot is checked against real time. Verdicts do not depend on it.
const TICK: Duration = Duration::from_millis(10);
/// For stored modules. Whoever takes in new ones bounds those, so that they keep no game waiting.
const COMPILERS_AT_ONCE: u64 = 2;

pub struct SandboxSettings {
    /// How many bots can be in play at once.
    pub players: usize,
    /// A program that answers to [`compiler::COMMAND`]. Without one, modules are compiled in this process,
    /// under no limits.
    pub compiler: Option<PathBuf>,
    pub cache: Option<CompileCache>,
    pub limits: CompileLimits,
}

impl SandboxSettings {
    /// For modules that are trusted: with no compiler's process, and no cache.
    pub fn in_process(players: usize) -> SandboxSettings {
        SandboxSettings { players, compiler: None, cache: None, limits: CompileLimits::DEFAULT }
    }
}

/// Compiles bots, and holds the room that they run in.
#[derive(Clone)]
pub struct Sandbox(Arc<Shared>);

struct Shared {
    settings: SandboxSettings,
    for_exports: Linker<InstanceState>,
    for_engines: Linker<InstanceState>,
    offered: Offered,
    /// Compiled code suits only the version, settings and processor that it was made for.
    compatibility: u64,
    compilers: MemoryBudget,
    interrupted: Arc<AtomicBool>,
}

impl Sandbox {
    pub fn new(settings: SandboxSettings) -> Result<Sandbox, HostFault> {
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

    pub fn limits(&self) -> CompileLimits {
        self.0.settings.limits
    }

    /// Checks and compiles a module. None of its code runs.
    pub fn compile(&self, bytes: &[u8]) -> Result<CompiledBot, LoadError> {
        self.load(bytes, self.limits())
    }

    /// For a module that [`Sandbox::compile`] has accepted before, here or elsewhere.
    pub fn compile_stored(&self, bytes: &[u8]) -> Result<CompiledBot, LoadError> {
        self.load(bytes, self.limits().for_stored())
    }

    /// Like [`Sandbox::compile_stored`], but past the cache, and so a test of this machine's compiler.
    pub fn compile_afresh(&self, bytes: &[u8]) -> Result<CompiledBot, LoadError> {
        self.link(bytes, &self.translate(bytes, self.limits().for_stored())?)
    }

    /// Stops every bot and compiler, now and from now on, with [`HostFault::Interrupted`].
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Ordering::Relaxed);
    }

    fn load(&self, bytes: &[u8], limits: CompileLimits) -> Result<CompiledBot, LoadError> {
        ModuleError::unless_wasm(bytes, limits.module_bytes)?;
        let key = format!("{}-{:016x}", hex::encode(Sha256::digest(bytes)), self.0.compatibility);
        let cache = &self.0.settings.cache;
        if let Some(artifact) = cache.as_ref().and_then(|cache| cache.get(&key))
            && let Ok(bot) = self.link(bytes, &artifact)
        {
            return Ok(bot);
        }
        let artifact = self.translate(bytes, limits)?;
        let bot = self.link(bytes, &artifact)?;
        // Without room on the disk, it is compiled again the next time.
        let _ = cache.as_ref().map(|cache| cache.put(&key, &artifact));
        Ok(bot)
    }

    fn translate(&self, bytes: &[u8], limits: CompileLimits) -> Result<Vec<u8>, LoadError> {
        match &self.0.settings.compiler {
            Some(program) => {
                let _turn = limits.is_for_stored.then(|| self.0.compilers.reserve(1)).transpose()?;
                compiler::compile_in_child(program, bytes, limits, &self.0.interrupted)
            }
            None => Ok(compiler::compile(self.0.for_exports.engine(), bytes, limits.is_for_stored)?),
        }
    }

    fn link(&self, bytes: &[u8], artifact: &[u8]) -> Result<CompiledBot, LoadError> {
        #[expect(
            unsafe_code,
            reason = "an artifact comes from our own compiler, directly or through the cache"
        )]
        let module = unsafe { Module::deserialize(self.0.for_exports.engine(), artifact) };
        let module = module.map_err(HostFault::runtime)?;
        let kind = interface::check(&module, &self.0.offered)?;
        let linker = if kind == BotKind::Engine { &self.0.for_engines } else { &self.0.for_exports };
        let linked =
            linker.instantiate_pre(&module).map_err(|error| ModuleError::invalid(error.root_cause()))?;
        let files = Arc::new(DataFiles::of(bytes)?);
        let bytes = artifact.len() + files.bytes();
        let template = InstanceTemplate { linked, files, interrupted: self.0.interrupted.clone() };
        Ok(CompiledBot { template, kind, bytes })
    }
}

impl Shared {
    fn new(engine: &Engine, settings: SandboxSettings) -> wasmtime::Result<Shared> {
        let (mut for_exports, mut for_engines) = (Linker::new(engine), Linker::new(engine));
        arena::add_to(&mut for_exports)?;
        wasi::add_to(&mut for_exports, BotKind::Exports)?;
        wasi::add_to(&mut for_engines, BotKind::Engine)?;

        let mut store = Store::new(engine, InstanceState::unused());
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
