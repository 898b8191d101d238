//! What the host keeps for one running bot, and how it tells why the bot stopped.

pub(crate) mod backtrace;
pub(crate) mod meter;
pub(crate) mod state;
pub(crate) mod supervisor;
pub(crate) mod template;
pub(crate) mod traps;
pub(crate) mod wasi_state;
