//! Making and running a tournament in the browser, and joining and entering one.

pub mod create;
pub mod enter;
pub mod form;
pub mod form_errors;
pub mod form_to_plan;
pub mod join;
pub mod manage;
