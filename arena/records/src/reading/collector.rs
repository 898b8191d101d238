//! The games of a file, as its reader finds them.

use super::draft::Draft;
use super::replay;
use crate::{ReadCause, ReadError, ReadOptions, Record, RecordFormat, Remark, limits};

/// What a file holds. Both lists go by number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordFile {
    pub format: RecordFormat,
    /// Of all its games, opened or not.
    pub count: u32,
    pub games: Vec<OpenedGame>,
    pub refused: Vec<RefusedGame>,
    /// Those about the whole file.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenedGame {
    /// Its place in the file from 1, or in the tournament that wrote the file.
    pub number: u32,
    pub record: Record,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefusedGame {
    pub number: u32,
    pub problem: ReadError,
}

/// Takes the games that a format's reader finds.
pub(crate) struct Collector<'a> {
    pub options: &'a ReadOptions<'a>,
    pub file: RecordFile,
    pub keep: &'a mut dyn FnMut(&OpenedGame) -> bool,
}

impl Collector<'_> {
    /// `line` is where the game begins. The error is the whole file's.
    pub fn add(
        &mut self,
        line: Option<usize>,
        draft: Result<Draft, impl Into<ReadError>>,
    ) -> Result<(), ReadError> {
        self.add_numbered(None, line, draft)
    }

    pub fn add_numbered(
        &mut self,
        number: Option<u32>,
        line: Option<usize>,
        draft: Result<Draft, impl Into<ReadError>>,
    ) -> Result<(), ReadError> {
        let RecordFile { count, games, refused, .. } = &mut self.file;
        *count += 1;
        if *count > limits::GAMES {
            return Err(ReadCause::TooManyGames.into());
        }
        let number = number.unwrap_or(*count);
        if !self.options.wants(number) {
            return Ok(());
        }
        match draft.map_err(Into::into).and_then(|draft| Ok(replay::settle(&draft, self.options)?)) {
            Ok((record, remarks)) => {
                games.extend(Some(OpenedGame { number, record, remarks }).filter(|game| (self.keep)(game)))
            }
            Err(problem) => refused
                .push(RefusedGame { number, problem: ReadError { line: problem.line.or(line), ..problem } }),
        }
        Ok(())
    }

    /// Counts the next game if it is not wanted, and says whether it did.
    pub fn passes_over(&mut self) -> bool {
        let is_unwanted = !self.options.wants(self.file.count + 1);
        self.file.count += u32::from(is_unwanted);
        is_unwanted
    }

    pub fn remark(&mut self, remark: Remark) {
        if !self.file.remarks.contains(&remark) {
            self.file.remarks.push(remark);
        }
    }
}
