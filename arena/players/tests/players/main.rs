#![allow(clippy::unwrap_used)]

mod manager;
mod serving;
mod swap2board;
