use serde::Deserialize;
use utoipa::ToSchema;

use crate::shared::http::spreadsheet::MEDIA_TYPE;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = Format)]
pub enum ExportFormat {
    Csv,
    Json,
    Pgn,
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        ["csv", "json", "pgn"][self as usize]
    }

    pub fn media_type(self) -> &'static str {
        [MEDIA_TYPE, "application/json", "application/x-chess-pgn"][self as usize]
    }
}
