use arena_store::{Status, TournamentFilter};
use serde_json::json;

use crate::error::Result;
use crate::page::Page;
use crate::views::lobby;
use crate::views::tournament::{self, Search, TournamentView, Window};

const STAGES: i64 = 4;
const STAGES_WHEN_QUIET: usize = 2;
const LATEST: i64 = 5;

pub async fn show(page: Page) -> Result {
    let latest = page.store().tournaments(TournamentFilter::default(), LATEST).await?;
    let running = page
        .store()
        .tournaments(TournamentFilter { status: Some(Status::Running), ..Default::default() }, STAGES)
        .await?;
    let mut shown: Vec<_> = running.iter().filter(|running| running.shows_games()).collect();
    if shown.is_empty() {
        shown.extend(
            latest.iter().filter(|past| past.played > 0 && past.shows_games()).take(STAGES_WHEN_QUIET),
        );
    }
    let (mut stages, search) = (Vec::new(), Search::default());
    for tournament in shown {
        let access = page.store().access(tournament.id, None).await?;
        let view = TournamentView::load(&page.site, access, Window::brief(), &search, page.language);
        stages.push(view.await?.with_boards());
    }
    let tables = lobby::table_rows(&page.store().open_tables(true, 0, LATEST).await?.0, page.language);
    page.render(
        "front.html",
        json!({"stages": stages, "tables": tables, "tournaments": tournament::rows(&latest, page.language)}),
    )
}
