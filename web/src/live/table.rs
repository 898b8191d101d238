//! A table as a topic. It is rendered once for each viewpoint, however many share that.

use std::sync::{Arc, OnceLock, Weak};
use std::time::Duration;

use arena_store::{StoredTable, Wakeup};
use arena_tables::Millis;
use parking_lot::Mutex;
use serde_json::{Map, Value, json};

use super::hub::Topic;
use crate::Site;
use crate::assets::Parts;
use crate::error::Result;
use crate::language::Language;
use crate::views::frames;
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
    position: PositionView,
    language: Language,
    grace: Millis,
    shown: [OnceLock<(Parts, Cues)>; Viewpoint::COUNT],
    /// For the spectators who have the state that is named. Moves may come faster than a crowd is told.
    spectators_updates: Mutex<Vec<(Weak<TableState>, Arc<Update>)>>,
}

/// A state, and where it is seen from.
pub type Sight = (Arc<TableState>, Viewpoint);

/// What takes a page from one sight to another.
pub struct Update {
    pub fields: Map<String, Value>,
    /// The same as a message, unless there are none.
    pub message: Option<String>,
}

impl Update {
    pub fn between(had: Option<&Sight>, sight: &Sight, site: &Site) -> Arc<Update> {
        let anew = || Arc::new(Update::new(had, sight, site));
        let (Some((before, Viewpoint::Watching)), (state, Viewpoint::Watching)) = (had, sight) else {
            return anew();
        };
        if Arc::ptr_eq(before, state) {
            return Arc::new(Update { fields: Map::new(), message: None });
        }
        let mut made = state.spectators_updates.lock();
        if let Some((_, update)) = made.iter().find(|(from, _)| from.as_ptr() == Arc::as_ptr(before)) {
            return update.clone();
        }
        let update = anew();
        made.push((Arc::downgrade(before), update.clone()));
        update
    }

    fn new(had: Option<&Sight>, (state, viewpoint): &Sight, site: &Site) -> Update {
        let had = had.map(|(before, viewpoint)| (&before.position, before.seen_from(*viewpoint, site)));
        let (position, (parts, cues), mut fields) =
            (&state.position, state.seen_from(*viewpoint, site), Map::new());
        if had.is_none_or(|(had_position, (_, had_cues))| (had_position, had_cues) != (position, cues)) {
            let had_frames = had.map_or(&[][..], |(position, _)| &position.frames);
            fields.insert("position".into(), frames::update(&position.head, had_frames, &position.frames));
            fields.insert("cues".into(), json!(cues));
        }
        for (&name, html) in parts {
            if had.and_then(|(_, (parts, _))| parts.get(name)) != Some(html) {
                fields.entry("parts").or_insert_with(|| json!({}))[name] = html.as_ref().into();
            }
        }
        Update { message: (!fields.is_empty()).then(|| json!(fields).to_string()), fields }
    }
}

impl TableState {
    fn seen_from(&self, viewpoint: Viewpoint, site: &Site) -> &(Parts, Cues) {
        self.shown[viewpoint.index()].get_or_init(|| {
            let scene = Scene { stored: &self.stored, viewpoint, language: self.language, grace: self.grace };
            // A failure has been logged, and the board can still be played on.
            (
                site.assets.render_parts(self.language, &PARTS, &scene.surroundings()).unwrap_or_default(),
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
        let (shown, spectators_updates) = Default::default();
        Ok(TableState { stored, position, language: self.language, grace, shown, spectators_updates })
    }
}
