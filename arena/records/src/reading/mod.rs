//! What the readers of all formats share.

pub(crate) mod collector;
pub(crate) mod draft;
pub(crate) mod error;
pub(crate) mod options;
pub(crate) mod remark;
mod replay;
pub(crate) mod text;
