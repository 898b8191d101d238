//! House tournaments that are always on, so that the front page has something to show.

use std::convert::Infallible;
use std::time::Duration;

use arena_store::{Error, Store};
use arena_tournaments::plan::PlanDraft;

const CHECK_INTERVAL: Duration = Duration::from_secs(5);

/// The latest tournament is shown first, so Gomoku comes last here.
const FILES: [&str; 2] = [
    r#"name = "House Othello"
       game = "othello"
       games = 100
       pace = "500ms"
       bots = ["house/club", "house/amateur", "house/casual"]"#,
    r#"name = "House Gomoku"
       game = "gomoku"
       games = 100
       pace = "500ms"
       bots = ["house/club", "house/amateur", "house/casual"]"#,
];

/// Starts each house tournament that is not running.
pub async fn start(store: &Store) -> arena_store::Result<()> {
    for file in FILES {
        let plan = PlanDraft::from_file(file.as_bytes())
            .and_then(|draft| draft.plan(|path| Err(format!("no file {path}"))));
        store.keep_house_tournament_running(&plan.map_err(|error| Error::Internal(error.0))?).await?;
    }
    Ok(())
}

pub async fn keep_running(store: Store) -> Infallible {
    loop {
        tokio::time::sleep(CHECK_INTERVAL).await;
        if let Err(error) = start(&store).await {
            tracing::warn!("cannot start the house tournaments: {error}");
        }
    }
}
