//! Stopping or pausing a bot in the middle of a move.

use std::cell::RefCell;
use std::sync::Arc;

/// Decides whether the bots on one thread go on. It is asked at each request, and every 10 ms of a move.
pub trait Supervisor {
    /// The move then ends with [`arena_players::HostFault::Interrupted`].
    fn is_interrupted(&self) -> bool;

    /// May block, so that other work runs. The bot's clock stands still meanwhile.
    fn give_way(&self) {}
}

thread_local! {
    static CURRENT: RefCell<Option<Arc<dyn Supervisor>>> = const { RefCell::new(None) };
}

/// Ends a supervision when it is dropped.
#[must_use]
pub struct SupervisionGuard {
    earlier: Option<Arc<dyn Supervisor>>,
}

/// Puts every bot that runs on this thread under `supervisor`.
pub fn supervise(supervisor: Arc<dyn Supervisor>) -> SupervisionGuard {
    SupervisionGuard { earlier: CURRENT.replace(Some(supervisor)) }
}

impl Drop for SupervisionGuard {
    fn drop(&mut self) {
        CURRENT.set(self.earlier.take());
    }
}

pub(crate) fn is_interrupted() -> bool {
    CURRENT.with_borrow(|current| current.as_ref().is_some_and(|supervisor| supervisor.is_interrupted()))
}

pub(crate) fn give_way() {
    CURRENT.with_borrow(|current| current.iter().for_each(|supervisor| supervisor.give_way()));
}
