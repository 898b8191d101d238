//! What is going on at a table, in words, and what the viewer can do about it.

mod between_games;
mod in_play;

use arena_tables::{Closure, Millis};
use serde::Serialize;
use serde_json::Value;

use super::{Scene, Viewpoint};

#[derive(Default, Serialize)]
pub(super) struct Panel {
    headline: String,
    /// The last game's result, while it is on the board.
    result: Option<Value>,
    /// Nigiri's handful, once it may be seen.
    stones: Option<Vec<()>>,
    buttons: Vec<Button>,
    lines: Vec<Line>,
}

#[derive(Default, Serialize)]
struct Line {
    text: String,
    /// The end of a countdown that follows the text.
    until: Option<Millis>,
    buttons: Vec<Button>,
}

#[derive(Default, Serialize)]
struct Button {
    label: String,
    /// What the script sends over the socket, as JSON.
    command: Option<String>,
    /// What a form sends instead, since whoever presses it may have no name yet.
    post: Option<&'static str>,
    /// Where the button leads, after its command if it has one.
    link: Option<String>,
    /// The question that comes first.
    confirm: Option<String>,
    /// Why it is disabled.
    refusal: Option<String>,
    /// Until when it is disabled.
    opens_at: Option<Millis>,
    is_main: bool,
}

impl Line {
    fn plain(text: String) -> Line {
        Line { text, ..Line::default() }
    }
}

impl Button {
    fn main(self) -> Button {
        Button { is_main: true, ..self }
    }

    fn then_to_lobby(self) -> Button {
        Button { link: Some("/play".into()), ..self }
    }
}

impl Scene<'_> {
    pub(super) fn headline(&self) -> String {
        match (self.table().closure(), self.table().round_in_play()) {
            (Some(Closure::Left), _) => self.language.word("head-closed"),
            (Some(Closure::TurnedDown), _) => self.language.word("head-turned-down"),
            _ if self.viewpoint == Viewpoint::Displaced => self.language.word("head-displaced"),
            (None, Some(round)) => self.headline_in_play(round.referee()),
            (None, None) => self.headline_between_games(),
        }
    }

    pub(super) fn panel(&self) -> Panel {
        let mut panel = match self.table().round_in_play() {
            Some(round) => self.panel_in_play(round),
            None => self.panel_between_games(),
        };
        if self.table().closure().is_some() {
            panel.buttons = vec![self.labelled("to-the-lobby").then_to_lobby().main()];
        } else if self.viewpoint == Viewpoint::Displaced {
            let link = Some(format!("/tables/{}", self.stored.code));
            panel.buttons = vec![Button { link, ..self.labelled("play-here") }.main()];
        }
        Panel { headline: self.headline(), ..panel }
    }

    fn labelled(&self, key: &str) -> Button {
        Button { label: self.language.word(key), ..Button::default() }
    }

    fn button(&self, key: &str, command: Value) -> Button {
        Button { command: Some(command.to_string()), ..self.labelled(key) }
    }
}
