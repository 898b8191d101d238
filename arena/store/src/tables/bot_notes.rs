//! What a bot reports and logs against a person, kept apart from the table until the game is stored.

use arena_rules::Variant;
use arena_sandbox::{METER_VERSION, sha256};
use arena_tournaments::{Conditions, LogRoom, Note, Transcript};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::packing::{pack_reports, unpack_reports};
use crate::schema::bot_notes::dsl::{bot_notes, log, micros, ply, report, round, table_id};
use crate::{Provenance, Result};

pub(super) struct BotNote {
    pub round: u32,
    pub micros: u32,
    pub note: Note,
}

/// The same for every server that is asked for one of this game's moves.
pub(super) fn provenance(table_code: &str, game_number: u32, variant: Variant) -> Provenance {
    let hash = sha256(format!("{table_code} {game_number}").as_bytes());
    let seed = u64::from_str_radix(&hash[..8], 16).unwrap_or_default();
    Provenance { conditions: Conditions::against_people(variant), meter_version: METER_VERSION, seed }
}

/// After an undo, it takes the place of the earlier note on that move.
pub(super) async fn keep(connection: &mut AsyncPgConnection, id: i64, kept: &BotNote) -> Result<()> {
    let key = (table_id.eq(id), round.eq(kept.round as i32), ply.eq(i32::from(kept.note.ply)));
    let packed = pack_reports(std::slice::from_ref(&kept.note));
    let values = (micros.eq(i64::from(kept.micros)), report.eq(&packed), log.eq(&kept.note.log));
    let insert = diesel::insert_into(bot_notes).values((key, values));
    insert.on_conflict((table_id, round, ply)).do_update().set(values).execute(connection).await?;
    Ok(())
}

/// Moves the notes of the game with this number into its transcript, with the bot's metered times.
pub(super) async fn take(
    connection: &mut AsyncPgConnection,
    (id, number): (i64, u32),
    transcript: &mut Transcript,
    ended_by_fault: bool,
) -> Result<()> {
    let all = diesel::delete(bot_notes.filter(table_id.eq(id))).returning((round, ply, micros, report, log));
    let mut rows: Vec<(i32, i32, i64, Vec<u8>, Vec<u8>)> = all.load(connection).await?;
    let plies = transcript.moves.len() + usize::from(ended_by_fault);
    rows.retain(|row| row.0 as u32 == number && (row.1 as usize) < plies);
    rows.sort_unstable_by_key(|row| row.1);
    let mut room = LogRoom::default();
    for (_, index, used, packed, mut text) in rows {
        if let Some(time) = transcript.micros.get_mut(index as usize) {
            *time = used as u32;
            room.fit(&mut text);
        }
        transcript.notes.push(Note {
            ply: index as u16,
            log: text,
            ..unpack_reports(&packed).pop().unwrap_or_default()
        });
    }
    Ok(())
}
