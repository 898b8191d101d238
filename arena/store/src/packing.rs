//! A transcript as byte strings. Numbers are little-endian. Stored games depend on this layout.
//!
//! - `moves`: column and row for each move; 255, 255 for a pass.
//! - `micros`: a u32 for each move.
//! - `reports`: for each, ply (u16), evaluation (i32, the minimum for none), depth (u16, 0 for none),
//!   the line's length in bytes (u8), then the line.
//! - `logs`: for each, ply (u16), length (u32), then the bytes. They are large, and are read apart.

use arena_rules::Move;
use arena_tournaments::{Note, Transcript};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    pub opening: i16,
    pub moves: Vec<u8>,
    pub micros: Vec<u8>,
    pub reports: Vec<u8>,
}

impl Packed {
    pub fn new(transcript: &Transcript) -> Packed {
        let reports = pack_reports(&transcript.notes);
        let micros = transcript.micros.iter().flat_map(|micros| micros.to_le_bytes()).collect();
        Packed { opening: transcript.opening as i16, moves: Move::pack(&transcript.moves), micros, reports }
    }

    pub fn transcript(&self) -> Transcript {
        Transcript {
            opening: self.opening as u16,
            moves: Move::unpack(&self.moves),
            micros: self.micros.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
            notes: unpack_reports(&self.reports),
            swap2: None,
        }
    }
}

pub(crate) fn pack_reports(notes: &[Note]) -> Vec<u8> {
    let mut reports = Vec::new();
    for note in notes.iter().filter(|note| note.has_report()) {
        reports.extend(note.ply.to_le_bytes());
        reports.extend(note.evaluation.unwrap_or(i32::MIN).to_le_bytes());
        reports.extend(note.depth.unwrap_or(0).to_le_bytes());
        reports.push(2 * note.line.len() as u8);
        reports.extend(Move::pack(&note.line));
    }
    reports
}

pub(crate) fn unpack_reports(mut bytes: &[u8]) -> Vec<Note> {
    std::iter::from_fn(|| take_report(&mut bytes)).collect()
}

pub(crate) fn pack_logs(transcript: &Transcript) -> Vec<u8> {
    let logged = transcript.notes.iter().filter(|note| !note.log.is_empty());
    let packed = logged.map(|note| {
        [&note.ply.to_le_bytes()[..], &(note.log.len() as u32).to_le_bytes(), &note.log].concat()
    });
    packed.collect::<Vec<_>>().concat()
}

/// Adds the logs of those plies that `is_wanted` to the transcript's notes.
pub(crate) fn unpack_logs(mut bytes: &[u8], transcript: &mut Transcript, is_wanted: impl Fn(u16) -> bool) {
    for (ply, log) in std::iter::from_fn(|| take_log(&mut bytes)).filter(|&(ply, _)| is_wanted(ply)) {
        match transcript.notes.binary_search_by_key(&ply, |note| note.ply) {
            Ok(index) => transcript.notes[index].log = log,
            Err(index) => transcript.notes.insert(index, Note { ply, log, ..Note::default() }),
        }
    }
}

fn take_report(bytes: &mut &[u8]) -> Option<Note> {
    let ply = u16::from_le_bytes(take(bytes)?);
    let evaluation = Some(i32::from_le_bytes(take(bytes)?)).filter(|&evaluation| evaluation != i32::MIN);
    let depth = Some(u16::from_le_bytes(take(bytes)?)).filter(|&depth| depth > 0);
    let [length] = take(bytes)?;
    Some(Note {
        ply,
        evaluation,
        depth,
        line: Move::unpack(bytes.split_off(..usize::from(length))?),
        log: Vec::new(),
    })
}

fn take_log(bytes: &mut &[u8]) -> Option<(u16, Vec<u8>)> {
    let (ply, length) = (u16::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?));
    Some((ply, bytes.split_off(..length as usize)?.to_vec()))
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use arena_rules::parse_moves;

    use super::*;

    #[test]
    fn a_transcript_has_its_stored_bytes() {
        let transcript = Transcript {
            opening: 1,
            moves: parse_moves("c2 pass").unwrap(),
            micros: vec![0, 258],
            notes: vec![
                Note { ply: 0, log: vec![7], ..Note::default() },
                Note {
                    ply: 1,
                    evaluation: Some(-2),
                    depth: None,
                    line: parse_moves("b1").unwrap(),
                    log: vec![0, 255],
                },
                Note { ply: 2, depth: Some(3), ..Note::default() },
            ],
            swap2: None,
        };
        let reports =
            [&[1, 0, 254, 255, 255, 255, 0, 0, 2, 1, 0][..], &[2, 0, 0, 0, 0, 128, 3, 0, 0]].concat();
        let packed =
            Packed { opening: 1, moves: vec![2, 1, 255, 255], micros: vec![0, 0, 0, 0, 2, 1, 0, 0], reports };
        let logs = vec![0, 0, 1, 0, 0, 0, 7, 1, 0, 2, 0, 0, 0, 0, 255];
        let mut unpacked = packed.transcript();
        unpack_logs(&logs, &mut unpacked, |_| true);
        assert_eq!((Packed::new(&transcript), pack_logs(&transcript), unpacked), (packed, logs, transcript));
    }
}
