//! What is going on at a table, in words, and what the viewer can do about it.

mod between_games;
mod elements;
mod in_play;

use arena_tables::TableCloseReason;
use elements::Button;

use super::view::{TableView, Viewpoint};

pub use elements::Panel;

impl TableView<'_> {
    pub fn headline(&self) -> String {
        match (self.table().close_reason(), self.table().game_in_play()) {
            (Some(TableCloseReason::Left), _) => self.language.word("head-closed"),
            (Some(TableCloseReason::TurnedDown), _) => self.language.word("head-turned-down"),
            _ if self.viewpoint == Viewpoint::Displaced => self.language.word("head-displaced"),
            (None, Some(game)) => self.headline_in_play(game.referee()),
            (None, None) => self.headline_between_games(),
        }
    }

    pub fn panel(&self) -> Panel {
        let mut panel = match self.table().game_in_play() {
            Some(game) => self.panel_in_play(game),
            None => self.panel_between_games(),
        };
        if self.table().close_reason().is_some() {
            panel.buttons = vec![self.labelled("to-the-lobby").then_to_lobby().main()];
        } else if self.viewpoint == Viewpoint::Displaced {
            let link = Some(format!("/tables/{}", self.stored.code));
            panel.buttons = vec![Button { link, ..self.labelled("play-here") }.main()];
        }
        Panel { headline: self.headline(), ..panel }
    }
}
