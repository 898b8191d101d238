//! Reviews of finished games.

use std::convert::Infallible;

use crate::Worker;

impl Worker {
    pub(crate) async fn review_games(&self) -> Infallible {
        std::future::pending().await
    }
}
