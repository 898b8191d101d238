use arena_rules::Game;
use encoding_rs::Encoding;

use crate::draft::Draft;
use crate::formats::{csv, ggf, json, list, pgn, psq, sgf, wthor};
use crate::recognition::recognise;
use crate::{Cause, Format, Problem, Record, Remark, limits, replay, text};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// The rule, in place of the file's or an assumed one.
    pub game: Option<Game>,
    /// For a file that gives none.
    pub size: Option<u8>,
    /// For a file without a byte-order mark.
    pub encoding: Option<&'static Encoding>,
    /// Open only the games from the first of these numbers to the last. The others are counted.
    pub only: Option<[u32; 2]>,
    pub companions: Companions<'a>,
}

impl Options<'_> {
    fn wants(&self, number: u32) -> bool {
        self.only.is_none_or(|[first, last]| (first..=last).contains(&number))
    }
}

/// Files that some formats keep beside their games.
#[derive(Clone, Copy, Debug, Default)]
pub struct Companions<'a> {
    /// WTHOR.JOU.
    pub players: Option<&'a [u8]>,
    /// WTHOR.TRN.
    pub tournaments: Option<&'a [u8]>,
    /// The tournament.json that gives the conditions of a games.jsonl.
    pub manifest: Option<&'a [u8]>,
}

/// What a file holds. Both lists go by number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    pub format: Format,
    /// Of all its games, opened or not.
    pub count: u32,
    pub games: Vec<Opened>,
    pub refused: Vec<Refused>,
    /// Those about the whole file.
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opened {
    /// Its place in the file from 1, or in the tournament that wrote the file.
    pub number: u32,
    pub record: Record,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    pub number: u32,
    pub problem: Problem,
}

/// Tells the format by the content. A game that cannot be read is listed as refused, and the rest are opened.
pub fn read(bytes: &[u8], options: &Options) -> Result<Collection, Problem> {
    sift(bytes, options, |_| true)
}

/// As [`read`], but it holds only the games to which `keep` says yes.
pub fn sift(
    bytes: &[u8],
    options: &Options,
    mut keep: impl FnMut(&Opened) -> bool,
) -> Result<Collection, Problem> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let (text, remark) =
        if wthor::is_wthor(bytes) { Default::default() } else { text::decode(bytes, options.encoding)? };
    let format = if wthor::is_wthor(bytes) { Format::Wthor } else { recognise(&text) };
    let remarks = Vec::from_iter(remark);
    let collection = Collection { format, count: 0, games: Vec::new(), refused: Vec::new(), remarks };
    let mut reader = Reader { options, collection, keep: &mut keep };
    match format {
        Format::Json => json::read(&text, &mut reader),
        Format::Psq => psq::read(&text, &mut reader),
        Format::Sgf => sgf::read(&text, &mut reader),
        Format::Ggf => ggf::read(&text, &mut reader),
        Format::Pgn => pgn::read(&text, &mut reader),
        Format::Pos | Format::Transcript => list::read(&text, &mut reader),
        Format::Wthor => wthor::read(bytes, &mut reader),
        Format::Csv => csv::read(&text, &mut reader),
    }?;
    let mut collection = reader.collection;
    if collection.count == 0 {
        return Err(Cause::Empty.into());
    }
    collection.games.sort_by_key(|game| game.number);
    collection.refused.sort_by_key(|game| game.number);
    Ok(collection)
}

/// Takes the games that a format's reader finds.
pub(crate) struct Reader<'a> {
    pub options: &'a Options<'a>,
    pub collection: Collection,
    keep: &'a mut dyn FnMut(&Opened) -> bool,
}

impl Reader<'_> {
    /// `line` is where the game begins. The error is the whole file's.
    pub fn add(
        &mut self,
        line: Option<usize>,
        draft: Result<Draft, impl Into<Problem>>,
    ) -> Result<(), Problem> {
        self.add_numbered(None, line, draft)
    }

    pub fn add_numbered(
        &mut self,
        number: Option<u32>,
        line: Option<usize>,
        draft: Result<Draft, impl Into<Problem>>,
    ) -> Result<(), Problem> {
        let Collection { count, games, refused, .. } = &mut self.collection;
        *count += 1;
        if *count > limits::GAMES {
            return Err(Cause::TooManyGames.into());
        }
        let number = number.unwrap_or(*count);
        if !self.options.wants(number) {
            return Ok(());
        }
        match draft.map_err(Into::into).and_then(|draft| Ok(replay::settle(&draft, self.options)?)) {
            Ok((record, remarks)) => {
                games.extend(Some(Opened { number, record, remarks }).filter(|game| (self.keep)(game)))
            }
            Err(problem) => {
                refused.push(Refused { number, problem: Problem { line: problem.line.or(line), ..problem } })
            }
        }
        Ok(())
    }

    /// Counts the next game if it is not wanted, and says whether it did.
    pub fn passes_over(&mut self) -> bool {
        let is_unwanted = !self.options.wants(self.collection.count + 1);
        self.collection.count += u32::from(is_unwanted);
        is_unwanted
    }

    pub fn remark(&mut self, remark: Remark) {
        if !self.collection.remarks.contains(&remark) {
            self.collection.remarks.push(remark);
        }
    }
}
