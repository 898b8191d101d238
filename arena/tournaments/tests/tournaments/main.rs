#![allow(clippy::unwrap_used)]

mod formats;
mod ladder;
mod lifecycle;
mod limits;
mod plan;
