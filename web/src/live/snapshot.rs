//! The state of what a socket follows, and the message that brings a browser up to it.

use arena_store::Wakeup;
use serde_json::json;

use crate::Site;
use crate::error::Result;
use crate::language::Language;
use crate::views::game::GameView;
use crate::views::tournament::TournamentView;

/// The parts of a page that a tournament's socket replaces, each with a template of its own.
const PARTS: [&str; 5] = ["progress", "leaders", "standings", "cross", "latest"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Topic {
    pub subject: Subject,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Game(i64),
    Tournament(i64),
}

#[derive(Debug, PartialEq)]
pub enum Snapshot {
    Game(GameView),
    Tournament { message: String, is_finished: bool },
}

impl Topic {
    pub fn wakeup(self) -> Wakeup {
        match self.subject {
            Subject::Game(id) => Wakeup::Game(id),
            Subject::Tournament(id) => Wakeup::Tournament(id),
        }
    }

    pub async fn load(self, site: &Site) -> Result<Snapshot> {
        match self.subject {
            Subject::Game(id) => {
                Ok(Snapshot::Game(GameView::new(&site.store.game(id).await?, self.language)))
            }
            Subject::Tournament(id) => {
                let TournamentView { values, is_finished, featured, .. } =
                    TournamentView::load(&site.store, id, self.language).await?;
                let mut message =
                    json!({"is_finished": is_finished, "featured": featured.map(|game| game.id)});
                for part in PARTS {
                    message["parts"][part] =
                        site.assets.render(self.language, &format!("part-{part}.html"), &values)?.into();
                }
                Ok(Snapshot::Tournament { message: message.to_string(), is_finished })
            }
        }
    }
}

impl Snapshot {
    pub fn is_final(&self) -> bool {
        match self {
            Snapshot::Game(game) => game.head.is_finished,
            Snapshot::Tournament { is_finished, .. } => *is_finished,
        }
    }

    /// For a game, only the frames from the first that the browser lacks; `from` is that frame's number.
    pub fn message_after(&self, sent: Option<&Snapshot>) -> String {
        match self {
            Snapshot::Tournament { message, .. } => message.clone(),
            Snapshot::Game(game) => {
                let had = if let Some(Snapshot::Game(sent)) = sent { &sent.frames[..] } else { &[] };
                let from = had.iter().zip(&game.frames).take_while(|(had, has)| had == has).count();
                let mut message = json!(game.head);
                message["from"] = from.into();
                message["frames"] = json!(game.frames[from..]);
                message.to_string()
            }
        }
    }
}
