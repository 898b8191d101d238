//! What a bot calls for its clock, log and report.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod wasm;

#[cfg(not(target_arch = "wasm32"))]
pub use native::Host;
#[cfg(target_arch = "wasm32")]
pub use wasm::Host;
