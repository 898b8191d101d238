//! The game that an address is about: a stored one, or one in an opened file.

use arena_records::{Record, Remark};
use arena_store::FullGame;

use super::opened::OpenedFile;
use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::game::Place;

pub struct Subject {
    pub record: Record,
    pub place: Place,
    pub source: Source,
}

pub enum Source {
    Stored(Box<FullGame>),
    Opened { file: Box<OpenedFile>, remarks: Vec<Remark> },
}

impl Subject {
    pub async fn of(page: &Page) -> Result<Subject> {
        let path = page.request.match_info();
        let number = |name| path.query(name).parse::<i64>().map_err(|_| WebError::no_such_address());
        let Some(code) = path.get("file") else {
            let stored = page.store().full_game(number("id")?, page.user.as_ref()).await?;
            let (record, place) = (stored.game.record(), Place::of(&stored.game));
            return Ok(Subject { record, place, source: Source::Stored(Box::new(stored)) });
        };
        let (number, file) = (number("number")?, OpenedFile::load(page.store(), code).await?);
        let game = file.game(page.store(), number, page.language).await?;
        let place = Place {
            id: None,
            number,
            link: format!("/open/{code}/{number}"),
            open_status: "status-unfinished",
        };
        Ok(Subject {
            record: game.record,
            place,
            source: Source::Opened { file: Box::new(file), remarks: game.remarks },
        })
    }
}
