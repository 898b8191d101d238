//! The `arena` command as its users run it, with real wasmtime and real Postgres.
#![allow(clippy::unwrap_used)]

mod access;
mod api;
mod archive;
mod cluster;
mod contract;
mod developers;
mod encodings;
mod engines;
mod events;
mod examples;
mod exports;
mod fairness;
mod faults;
mod hosted;
mod house;
mod local;
mod misbehaving;
mod modules;
mod native;
mod operations;
mod privacy;
mod questions;
mod rate;
mod records;
mod release;
mod sdks;
mod server;
mod socket;
mod submitting;
mod support;
mod swap2;
