//! The JSON API as a whole: its document, its routes and its reference. The handlers are in each feature's `api`.

pub mod conventions;
pub mod document;
pub mod reference;
pub mod routes;
