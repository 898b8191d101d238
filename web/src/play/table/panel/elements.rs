//! The lines and buttons of a table's panel.

use arena_tables::{Millis, TableError};
use serde::Serialize;
use serde_json::Value;

use crate::play::table::view::TableView;
use crate::shared::error::WebError;

#[derive(Default, Serialize)]
pub struct Panel {
    pub headline: String,
    /// The last game's result, while it is on the board.
    pub result: Option<Value>,
    /// Nigiri's handful, once it may be seen.
    pub stones: Option<Vec<()>>,
    pub buttons: Vec<Button>,
    pub lines: Vec<Line>,
}

#[derive(Default, Serialize)]
pub struct Line {
    pub text: String,
    /// The end of a countdown that follows the text.
    pub until: Option<Millis>,
    pub buttons: Vec<Button>,
}

#[derive(Default, Serialize)]
pub struct Button {
    pub label: String,
    /// What the script sends over the socket, as JSON.
    pub command: Option<String>,
    /// What a form sends instead, since whoever presses it may have no name yet.
    pub post: Option<&'static str>,
    /// Where the button leads, after its command if it has one.
    pub link: Option<String>,
    /// The question that comes first.
    pub confirm: Option<String>,
    /// Why it is disabled.
    pub refusal: Option<String>,
    /// Until when it is disabled.
    pub opens_at: Option<Millis>,
    pub is_main: bool,
}

impl Line {
    pub fn plain(text: String) -> Line {
        Line { text, ..Line::default() }
    }
}

impl Button {
    pub fn main(self) -> Button {
        Button { is_main: true, ..self }
    }

    pub fn then_to_lobby(self) -> Button {
        Button { link: Some("/play".into()), ..self }
    }
}

impl TableView<'_> {
    /// The button, disabled if it would be refused now, or none if it would be refused all through the game.
    pub fn subject_to(&self, check: Result<(), TableError>, button: Button) -> Option<Button> {
        let refusal = check.err().map(|refusal| WebError::from(refusal).sentence(self.language));
        let is_of_no_use = matches!(check, Err(TableError::BotsPlayOn | TableError::HintsNeedABot));
        (!is_of_no_use).then_some(Button { refusal, ..button })
    }

    pub fn labelled(&self, key: &str) -> Button {
        Button { label: self.language.word(key), ..Button::default() }
    }

    pub fn button(&self, key: &str, command: Value) -> Button {
        Button { command: Some(command.to_string()), ..self.labelled(key) }
    }
}
