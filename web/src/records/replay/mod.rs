//! A game's page.

pub mod charts;
pub mod game_view;
pub mod live;
pub mod logs;
pub mod moves;
pub mod page;
pub mod review_view;
pub mod view;
