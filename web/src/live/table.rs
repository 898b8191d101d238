//! A table as a topic. It is rendered once for each viewpoint, however many share that.

use std::sync::OnceLock;
use std::time::Duration;

use arena_store::{StoredTable, Wakeup};
use arena_tables::Millis;

use super::hub::Topic;
use crate::Site;
use crate::assets::Parts;
use crate::error::Result;
use crate::language::Language;
use crate::views::table::{Cues, PositionView, Scene, Viewpoint};

const POLL: Duration = Duration::from_secs(5);
const PARTS: [&str; 3] = ["far-seat", "near-seat", "panel"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableTopic {
    pub id: i64,
    pub language: Language,
}

pub struct TableState {
    pub stored: StoredTable,
    pub position: PositionView,
    language: Language,
    grace: Millis,
    shown: [OnceLock<(Parts, Cues)>; Viewpoint::COUNT],
}

impl TableState {
    pub fn seen_from(&self, viewpoint: Viewpoint, site: &Site) -> &(Parts, Cues) {
        self.shown[viewpoint.index()].get_or_init(|| {
            let scene = Scene { stored: &self.stored, viewpoint, language: self.language, grace: self.grace };
            // A failure has been logged, and the board can still be played on.
            (
                site.assets.render_parts(self.language, &PARTS, &scene.values()).unwrap_or_default(),
                scene.cues(),
            )
        })
    }
}

impl PartialEq for TableState {
    fn eq(&self, other: &TableState) -> bool {
        (&self.stored, self.grace) == (&other.stored, other.grace)
    }
}

impl Topic for TableTopic {
    type State = TableState;

    fn wakeup(self) -> Wakeup {
        Wakeup::Table(self.id)
    }

    fn pace(self) -> (Duration, Duration) {
        (Duration::ZERO, POLL)
    }

    async fn load(self, site: &Site) -> Result<TableState> {
        let stored = site.store.table(self.id).await?;
        // It is shown only then, and a move should not wait for one more query.
        let grace = if stored.table.is_anyone_away() { site.store.settings().await?.grace() } else { 0 };
        let position = PositionView::new(&stored.table);
        Ok(TableState { stored, position, language: self.language, grace, shown: Default::default() })
    }
}
