//! Playing the moves as written, and putting in the passes that were left out.

use arena_rules::{Color, Game, Illegal, Move, Point, Position};

use crate::reading::draft::Draft;
use crate::{ReadCause, Record, Remark, StartPosition, Transcript, limits};

pub(super) struct End {
    pub position: Position,
    /// The last move as written, if it lost the game by breaking a rule. The record leaves it out.
    pub foul: Option<(Point, Illegal)>,
}

pub(super) fn play(draft: &Draft, record: &mut Record, remarks: &mut Vec<Remark>) -> Result<End, ReadCause> {
    check_shape(record)?;
    let (game, written) = (record.variant.game(), draft.moves());
    let mut position = match &record.start {
        Some(start) => {
            start.position(record.variant).map_err(|why| ReadCause::BadStart { why: why.into() })?
        }
        None => Position::new(record.variant),
    };
    let mut pass_is_due = record.start.as_ref().is_some_and(|start| start.to_move != position.to_move());
    record.start = record.start.as_ref().and_then(|_| StartPosition::of(&position));

    let stones_end = written.iter().rposition(|&entry| entry != Move::Pass).map_or(0, |last| last + 1);
    let (mut played, mut foul) = (Vec::with_capacity(written.len()), None);
    // For each written move, its index among those played, if it is there.
    let mut places: Vec<Option<usize>> = Vec::with_capacity(written.len());
    for (index, &entry) in written.iter().enumerate() {
        let (number, mover) = (index + 1, position.to_move());
        let illegal = |why: Illegal| ReadCause::IllegalMove { number, entry, game, why: why.into() };
        let check_turn = |turn: Color| match draft.colors.get(index) {
            Some(&color) if color != turn => Err(ReadCause::OutOfTurn { number, entry, color }),
            _ => Ok(()),
        };
        let Move::Place(point) = entry else {
            if std::mem::take(&mut pass_is_due) {
                check_turn(!mover)?;
                places.push(played.len().checked_sub(1));
            } else if position.outcome().is_some() || (game != Game::Othello && index >= stones_end) {
                places.push(None);
            } else {
                return Err(illegal(Illegal::PassNotForced));
            }
            continue;
        };
        if position.outcome().is_none() {
            check_turn(mover)?;
        }
        match position.play(point) {
            Ok(()) => {
                pass_is_due = position.to_move() == mover;
                places.push(Some(played.len()));
                played.push(entry);
                played.extend(pass_is_due.then_some(Move::Pass));
            }
            Err(why @ Illegal::Forbidden(_)) if number == written.len() => foul = Some((point, why)),
            Err(why @ Illegal::Occupied) if number == written.len() && draft.is_decided => {
                foul = Some((point, why))
            }
            Err(why) => return Err(illegal(why)),
        }
    }
    if game != Game::Othello && position.outcome().is_none() && stones_end < written.len() {
        remarks.push(Remark::PassesDropped);
    }
    renumber(record, played, &places);
    if record.transcript.has_sound_swap2() { Ok(End { position, foul }) } else { inconsistent("swap2") }
}

fn inconsistent<T>(field: &'static str) -> Result<T, ReadCause> {
    Err(ReadCause::Inconsistent { field })
}

fn check_shape(record: &Record) -> Result<(), ReadCause> {
    let Transcript { opening, moves, micros, notes, swap2 } = &record.transcript;
    let is_within = |ply: u16| usize::from(ply) <= moves.len();
    let allows_swap2 = record.start.is_none() && record.variant.game() != Game::Othello;
    match () {
        () if moves.len().max(record.comments.len()) > limits::MOVES + 1 => Err(ReadCause::TooLong),
        () if !is_within(*opening) => inconsistent("opening"),
        () if micros.len() > moves.len() => inconsistent("micros"),
        () if !notes.is_sorted_by(|one, next| one.ply < next.ply) => inconsistent("notes"),
        () if !notes.iter().all(|note| is_within(note.ply)) => inconsistent("notes"),
        () if !record.comments.iter().all(|comment| is_within(comment.after)) => inconsistent("comments"),
        () if swap2.is_some() && !allows_swap2 => inconsistent("swap2"),
        () => Ok(()),
    }
}

/// Makes all that counts by the written moves count by those played.
fn renumber(record: &mut Record, played: Vec<Move>, places: &[Option<usize>]) {
    let (transcript, end) = (&mut record.transcript, played.len());
    let after = |count: u16| {
        let written = places.get(..count.into());
        written.map_or(end, |written| written.iter().rev().flatten().next().map_or(0, |last| last + 1)) as u16
    };
    if !transcript.micros.is_empty() {
        let written = std::mem::replace(&mut transcript.micros, vec![0; end]);
        for (place, micros) in
            places.iter().zip(written).filter_map(|(place, micros)| place.zip(Some(micros)))
        {
            transcript.micros[place] = micros;
        }
    }
    transcript.notes.retain_mut(|note| {
        let place = places.get(usize::from(note.ply)).copied().unwrap_or(Some(end));
        place.map(|place| note.ply = place as u16).is_some()
    });
    transcript.notes.dedup_by_key(|note| note.ply);
    record.comments.iter_mut().for_each(|comment| comment.after = after(comment.after));
    transcript.opening = after(transcript.opening);
    transcript.moves = played;
}
