//! A tournament's standings and games as files.

pub mod games;
mod pgn;
pub mod sheet;
pub mod standings;

use serde::Deserialize;
use utoipa::ToSchema;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Csv,
    Json,
    Pgn,
}

impl Format {
    pub fn extension(self) -> &'static str {
        ["csv", "json", "pgn"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        [sheet::MEDIA_TYPE, "application/json", "application/x-chess-pgn"][self as usize]
    }
}
