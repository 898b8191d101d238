//! The site's viewer for a run on this machine, with no database.

mod pages;
mod server;
mod sockets;
pub mod viewer;
