//! A transcript as three byte strings. Numbers are little-endian. Stored games depend on this layout.
//!
//! - `moves`: column and row for each move; 255, 255 for a pass.
//! - `micros`: a u32 for each move.
//! - `notes`: for each, ply (u16), evaluation (i32, the minimum for none), depth (u16, 0 for none),
//!   the line's length in bytes (u16), the log's (u32), then the line and the log.

use arena_rules::Move;
use arena_tournaments::{Note, Transcript};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    pub opening: i16,
    pub moves: Vec<u8>,
    pub micros: Vec<u8>,
    pub notes: Vec<u8>,
}

impl Packed {
    pub fn new(transcript: &Transcript) -> Packed {
        let mut notes = Vec::new();
        for note in &transcript.notes {
            notes.extend(note.ply.to_le_bytes());
            notes.extend(note.evaluation.unwrap_or(i32::MIN).to_le_bytes());
            notes.extend(note.depth.unwrap_or(0).to_le_bytes());
            notes.extend((2 * note.line.len() as u16).to_le_bytes());
            notes.extend((note.log.len() as u32).to_le_bytes());
            notes.extend(Move::pack(&note.line));
            notes.extend(&note.log);
        }
        let micros = transcript.micros.iter().flat_map(|micros| micros.to_le_bytes()).collect();
        Packed { opening: transcript.opening as i16, moves: Move::pack(&transcript.moves), micros, notes }
    }

    pub fn transcript(&self) -> Transcript {
        let mut rest = &self.notes[..];
        Transcript {
            opening: self.opening as u16,
            moves: Move::unpack(&self.moves),
            micros: self.micros.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect(),
            notes: std::iter::from_fn(|| take_note(&mut rest)).collect(),
        }
    }
}

fn take_note(bytes: &mut &[u8]) -> Option<Note> {
    let ply = u16::from_le_bytes(take(bytes)?);
    let evaluation = Some(i32::from_le_bytes(take(bytes)?)).filter(|&evaluation| evaluation != i32::MIN);
    let depth = Some(u16::from_le_bytes(take(bytes)?)).filter(|&depth| depth > 0);
    let (line, log) = (u16::from_le_bytes(take(bytes)?), u32::from_le_bytes(take(bytes)?));
    let line = Move::unpack(bytes.split_off(..usize::from(line))?);
    Some(Note { ply, evaluation, depth, line, log: bytes.split_off(..log as usize)?.to_vec() })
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
                Note {
                    ply: 1,
                    evaluation: Some(-2),
                    depth: Some(3),
                    line: parse_moves("b1").unwrap(),
                    log: vec![0, 255],
                },
                Note { ply: 2, ..Note::default() },
            ],
        };
        let notes = [
            [1, 0, 254, 255, 255, 255, 3, 0, 2, 0, 2, 0, 0, 0, 1, 0, 0, 255].as_slice(),
            &[2, 0, 0, 0, 0, 128],
            &[0; 8],
        ];
        let packed = Packed {
            opening: 1,
            moves: vec![2, 1, 255, 255],
            micros: vec![0, 0, 0, 0, 2, 1, 0, 0],
            notes: notes.concat(),
        };
        assert_eq!((Packed::new(&transcript), packed.transcript()), (packed, transcript));
    }
}
