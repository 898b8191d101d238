//! The French federation's binary files: a header of 16 bytes, then games of 68 bytes or names.

use arena_rules::{Color, Game, Point};
use encoding_rs::WINDOWS_1252;

use crate::reading::collector::Collector;
use crate::reading::draft::{Draft, Rule};
use crate::{Expected, ReadCause, ReadError, Remark, about, limits};

const HEADER: usize = 16;
const GAME: usize = 68;
const PLAYER: usize = 20;
const TOURNAMENT: usize = 26;

struct Header {
    games: u32,
    names: u16,
    year: u16,
    board: u8,
    is_solitaire: bool,
}

/// The file begins with the century in which it was made, which as text is a control character.
fn split(bytes: &[u8]) -> Option<(Header, &[u8])> {
    let (head, body) = bytes.split_first_chunk::<HEADER>()?;
    let header = Header {
        games: u32::from_le_bytes([head[4], head[5], head[6], head[7]]),
        names: u16::from_le_bytes([head[8], head[9]]),
        year: u16::from_le_bytes([head[10], head[11]]),
        board: head[12],
        is_solitaire: head[13] == 1,
    };
    matches!(head, [19..=21, 0..=99, 0..=12, 0..=31, ..]).then_some((header, body))
}

/// Whether the files of names are worth looking for.
pub fn is_wthor(bytes: &[u8]) -> bool {
    split(bytes).is_some()
}

pub(crate) fn read(bytes: &[u8], collector: &mut Collector) -> Result<(), ReadError> {
    let (header, body) = split(bytes).ok_or(ReadCause::Unrecognised)?;
    match header {
        Header { games: 0, names: 1.., .. } => Err(ReadCause::NameFile),
        Header { is_solitaire: true, .. } => Err(ReadCause::OtherGame { name: "WTHOR's solitaires".into() }),
        Header { board: 0 | 8, .. } if body.len() / GAME > limits::GAMES as usize => {
            Err(ReadCause::TooManyGames)
        }
        Header { board: 0 | 8, .. } => Ok(()),
        Header { board, .. } => {
            Err(ReadCause::Board { game: Game::Othello, board: format!("{board}×{board}") })
        }
    }?;
    let companions = collector.options.companions;
    let players = Names::of(companions.players, PLAYER, "players")?;
    let tournaments = Names::of(companions.tournaments, TOURNAMENT, "tournaments")?;
    let (games, rest) = body.as_chunks::<GAME>();
    for game in games {
        if collector.passes_over() {
            continue;
        }
        let mut name = |names: Names, at: usize| {
            let index = u16::from_le_bytes([game[at], game[at + 1]]);
            names.get(index).unwrap_or_else(|| {
                collector.remark(Remark::NamesMissing);
                format!("#{index}")
            })
        };
        let names = [name(tournaments, 0), name(players, 2), name(players, 4)];
        collector.add(None, draft(game, names, header.year))?;
    }
    if games.len() > header.games as usize {
        collector.remark(Remark::UncountedGames { count: header.games });
    }
    if games.len() < header.games as usize || rest.iter().any(|&byte| byte != 0) {
        collector.add(None, Err(ReadCause::CutShort))?;
    }
    Ok(())
}

fn draft(game: &[u8; GAME], [event, black, white]: [String; 3], year: u16) -> Result<Draft, ReadCause> {
    let [_, _, _, _, _, _, score, theoretical, ref moves @ ..] = *game;
    let mut draft = Draft::new(Rule::Stated(Game::Othello));
    draft.name(Color::Black, &black);
    draft.name(Color::White, &white);
    draft.about(about::EVENT, &event);
    draft.about(about::DATE, &year.to_string());
    draft.about(about::THEORETICAL_SCORE, &theoretical.to_string());
    match 64u8.checked_sub(score) {
        Some(whites) => draft.record.stated_score = Some([score, whites].map(u32::from)),
        None => draft.unread_result(&score.to_string()),
    }
    let length = moves.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    for &byte in &moves[..length] {
        let (row @ 1..=8, column @ 1..=8) = (byte / 10, byte % 10) else {
            return Err(ReadCause::unreadable(&byte.to_string(), Expected::Move));
        };
        draft.push(Point::new(column - 1, row - 1).into())?;
    }
    Ok(draft)
}

/// A file of names, each padded to one width. Only those that a game asks for are decoded.
#[derive(Clone, Copy)]
struct Names<'a> {
    body: &'a [u8],
    width: usize,
}

impl<'a> Names<'a> {
    fn of(file: Option<&'a [u8]>, width: usize, names: &'static str) -> Result<Names<'a>, ReadCause> {
        let Some(file) = file else { return Ok(Names { body: &[], width }) };
        let fits = |(header, body): &(Header, &[u8])| body.len() / width == usize::from(header.names);
        let (_, body) = split(file).filter(fits).ok_or(ReadCause::BadNameFile { names })?;
        Ok(Names { body, width })
    }

    fn get(self, index: u16) -> Option<String> {
        let padded = self.body.chunks_exact(self.width).nth(index.into())?;
        let bytes = padded.split(|&byte| byte == 0).next()?;
        Some(WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned())
    }
}
