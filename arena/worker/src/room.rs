//! The memory of a worker's games, running or paused. Nothing holds a thread while it waits for memory, since
//! a paused game needs that thread to end.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::WorkerError;

/// First come, first served, so that small games cannot keep a large one waiting for ever.
#[derive(Clone)]
pub(crate) struct Room {
    free_mib: Arc<Semaphore>,
    least_mib: u32,
    total_mib: u32,
}

impl Room {
    /// For no more than so many games, however small.
    pub fn new(bytes: u64, games: usize) -> Room {
        let total_mib = (bytes >> 20).max(1) as u32;
        let free_mib = Arc::new(Semaphore::new(total_mib as usize));
        Room { free_mib, least_mib: total_mib.div_ceil(games as u32), total_mib }
    }

    pub fn try_take(&self, bytes: u64) -> Option<OwnedSemaphorePermit> {
        self.free_mib.clone().try_acquire_many_owned(self.mib(bytes)).ok()
    }

    /// To ask for more than there is takes it all.
    pub async fn take(&self, bytes: u64) -> Result<OwnedSemaphorePermit, WorkerError> {
        self.free_mib.clone().acquire_many_owned(self.mib(bytes)).await.map_err(WorkerError::thread)
    }

    fn mib(&self, bytes: u64) -> u32 {
        bytes.div_ceil(1 << 20).clamp(self.least_mib.into(), self.total_mib.into()) as u32
    }
}
