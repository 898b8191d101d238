//! The `arena` command as its users run it, with real wasmtime and real Postgres.
#![allow(clippy::unwrap_used)]

mod api;
mod cluster;
mod contract;
mod developers;
mod engines;
mod fairness;
mod local;
mod misbehaving;
mod modules;
mod native;
mod questions;
mod sdks;
mod server;
mod support;
mod swap2;
