//! The `arena` command as its users run it, with real wasmtime and real Postgres.
#![allow(clippy::unwrap_used)]

mod cluster;
mod local;
mod questions;
mod server;
mod support;
