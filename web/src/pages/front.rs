use arena_store::{Status, TournamentFilter};
use serde_json::json;

use crate::error::Result;
use crate::page::Page;
use crate::views::lobby;
use crate::views::tournament::{self, TournamentView};

const STAGES: i64 = 4;
const STAGES_WHEN_QUIET: usize = 2;
const LATEST: i64 = 5;

pub async fn show(page: Page) -> Result {
    let latest = page.store().tournaments(TournamentFilter::default(), LATEST).await?;
    let running = page
        .store()
        .tournaments(TournamentFilter { status: Some(Status::Running), ..Default::default() }, STAGES)
        .await?;
    let shown = if running.is_empty() { &latest[..latest.len().min(STAGES_WHEN_QUIET)] } else { &running };
    let mut stages = Vec::new();
    for tournament in shown {
        let access = page.store().access(tournament.id, None).await?;
        stages.push(TournamentView::load(page.store(), access, page.language).await?.with_stage());
    }
    let tables = lobby::table_rows(&page.store().open_tables(true, 0, LATEST).await?.0, page.language);
    page.render(
        "front.html",
        json!({"stages": stages, "tables": tables, "tournaments": tournament::rows(&latest, page.language)}),
    )
}
