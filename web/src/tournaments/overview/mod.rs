//! A tournament's public page.

pub mod cross_table;
pub mod data;
pub mod live;
pub mod load;
pub mod page;
pub mod query;
pub mod ranking;
pub mod rounds;
pub mod sprt;
pub mod view;
