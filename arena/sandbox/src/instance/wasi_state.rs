//! What WASI's calls remember between them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use arena_players::EngineEvent;
use arena_sdk::Rng;
use parking_lot::{Mutex, MutexGuard};

use super::meter::Meter;
use crate::module::data_files::DataFiles;

pub(crate) struct WasiState {
    /// An engine's standard streams. Without them, input is empty and output goes to the log.
    pub console: Option<Console>,
    /// It may explain a failure.
    pub last_missing_file: Option<String>,
    pub input_blocks: bool,
    pub files: Arc<DataFiles>,
    /// By descriptor, from the root folder's on.
    pub open: Vec<Option<OpenFile>>,
    pub rng: Rng,
    /// The date at which the bot's clock starts, from 1970.
    pub epoch: Duration,
}

#[derive(Clone, Default)]
pub(crate) struct OpenFile {
    pub path: String,
    /// A folder has none.
    pub bytes: Option<Arc<[u8]>>,
    pub offset: u64,
}

impl WasiState {
    pub fn new(seed: u64, files: Arc<DataFiles>) -> WasiState {
        // Not the SDKs' sequence, which a bot may use beside this one.
        let mut rng = Rng::new(!seed);
        // Some second of the years 2001 to 2033, so that `srand(time(0))` differs from game to game.
        let epoch = Duration::from_secs(1_000_000_000 + rng.next_u64() % 1_000_000_000);
        let open = vec![Some(OpenFile::default())];
        WasiState { console: None, last_missing_file: None, input_blocks: true, files, open, rng, epoch }
    }
}

/// What the paused engine and the arena share, since the fiber holds the store for the whole game.
#[derive(Clone, Default)]
pub(crate) struct Console(Arc<Mutex<Exchange>>);

#[derive(Default)]
pub(crate) struct Exchange {
    pub input: VecDeque<u8>,
    pub event: Option<EngineEvent>,
    pub next_meter: Option<Meter>,
    pub used: Duration,
    pub memory: u64,
}

impl Console {
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock()
    }

    pub fn set_readings(&self, used: Duration, memory: u64) {
        let mut exchange = self.lock();
        (exchange.used, exchange.memory) = (used, memory);
    }
}
