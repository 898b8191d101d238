//! A bot as an engine for other programs: the engine's side of both protocols.

mod gomocup;
mod nboard;
mod response;
mod served_bot;
mod server;

pub use response::EngineResponse;
pub use served_bot::{ServeOptions, ServedBot};
pub use server::EngineServer;
