use arena_rules::Game;

use crate::formats::{ggf, json, list, pgn, psq, sgf};
use crate::{Format, Record};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    #[error("{game} is not written as {format}; use one of {}", Format::for_game(*game).map(Format::name).join(", "))]
    OtherGame { game: Game, format: Format },
    #[error("{0} has no place for a position that was set up; use json, sgf or ggf")]
    SetUp(Format),
    #[error("{0} has no place for a game without moves; use json")]
    NoMoves(Format),
    #[error("a file of {0} holds one game")]
    SecondGame(Format),
}

/// Writes a file a game at a time, so that a long one need not be held.
pub struct Writer {
    format: Format,
    has_begun: bool,
}

impl Writer {
    pub fn new(format: Format) -> Writer {
        Writer { format, has_begun: false }
    }

    /// The next piece of the file. After an error, the file is as if the game had not been offered.
    pub fn game(&mut self, record: &Record) -> Result<String, WriteError> {
        let (format, game) = (self.format, record.variant.game());
        let is_list = matches!(format, Format::Pos | Format::Transcript);
        let text = match format {
            _ if !Format::for_game(game).contains(&format) => {
                return Err(WriteError::OtherGame { game, format });
            }
            _ if self.has_begun && format.holds_one_game() => return Err(WriteError::SecondGame(format)),
            _ if record.start.is_some() && (is_list || format == Format::Psq) => {
                return Err(WriteError::SetUp(format));
            }
            _ if is_list && record.transcript.moves.is_empty() => return Err(WriteError::NoMoves(format)),
            Format::Json if self.has_begun => format!(",\n{}", json::write(record)),
            Format::Json => format!("{}\n{}", json::head(), json::write(record)),
            Format::Psq => psq::write(record),
            Format::Sgf => sgf::write(record),
            Format::Ggf => ggf::write(record),
            Format::Pgn => pgn::write(record),
            Format::Pos | Format::Transcript => list::write(record),
            Format::Wthor | Format::Csv => return Err(WriteError::OtherGame { game, format }),
        };
        self.has_begun = true;
        Ok(text)
    }

    /// The last piece.
    pub fn finish(self) -> String {
        match self.format {
            Format::Json if self.has_begun => json::FOOT.into(),
            Format::Json => json::head() + json::FOOT,
            _ => String::new(),
        }
    }
}

/// A whole file, to be saved as UTF-8.
pub fn write<'a>(
    records: impl IntoIterator<Item = &'a Record>,
    format: Format,
) -> Result<String, WriteError> {
    let mut writer = Writer::new(format);
    let games = records.into_iter().map(|record| writer.game(record)).collect::<Result<String, _>>()?;
    Ok(games + &writer.finish())
}
