use arena_players::HostFault;
use arena_sandbox::{LoadError, ModuleError};

/// None of these costs a bot anything: the games are played again, or set aside.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error(transparent)]
    Store(#[from] arena_store::Error),
    #[error(transparent)]
    Host(#[from] HostFault),
    #[error("a stored bot does not compile: {0}")]
    Module(ModuleError),
    #[error("a thread failed: {0}")]
    Thread(String),
}

impl WorkerError {
    pub(crate) fn may_be_caused_by_a_game(&self) -> bool {
        match self {
            WorkerError::Store(error) => !error.is_outage(),
            WorkerError::Host(HostFault::Interrupted | HostFault::Stalled) => false,
            WorkerError::Host(HostFault::Runtime(_)) | WorkerError::Module(_) | WorkerError::Thread(_) => {
                true
            }
        }
    }

    pub(crate) fn thread(cause: impl std::fmt::Display) -> WorkerError {
        WorkerError::Thread(cause.to_string())
    }
}

impl From<LoadError> for WorkerError {
    fn from(error: LoadError) -> WorkerError {
        match error {
            LoadError::Module(refusal) => WorkerError::Module(refusal),
            LoadError::Host(fault) => WorkerError::Host(fault),
        }
    }
}
