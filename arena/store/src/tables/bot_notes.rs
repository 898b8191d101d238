//! What a bot reports and logs against a person, kept apart from the table until the game is stored.

use arena_records::{MoveNote, Transcript};
use arena_referee::METER_VERSION;
use arena_rules::Variant;
use arena_tournaments::{Conditions, LogQuota, sha256};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::games::packing::{pack_reports, unpack_reports};
use crate::schema::bot_notes::{self, table_id};
use crate::{Provenance, Result};

pub(super) struct BotNote {
    pub round: u32,
    pub micros: u32,
    pub note: MoveNote,
}

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = bot_notes)]
struct Row {
    round: i32,
    ply: i32,
    micros: i64,
    report: Vec<u8>,
    log: Vec<u8>,
}

/// The same for every server that is asked for one of this game's moves.
pub(super) fn provenance(table_code: &str, game_number: u32, variant: Variant) -> Provenance {
    let hash = sha256(format!("{table_code} {game_number}").as_bytes());
    let seed = u64::from_str_radix(&hash[..8], 16).unwrap_or_default();
    Provenance { conditions: Conditions::against_people(variant), meter_version: METER_VERSION, seed }
}

/// After an undo, it takes the place of the earlier note on that move.
pub(super) async fn keep(connection: &mut AsyncPgConnection, id: i64, kept: &BotNote) -> Result<()> {
    // An aborted game is not stored, and leaves its notes behind.
    let earlier = bot_notes::table.filter(table_id.eq(id)).filter(bot_notes::round.lt(kept.round as i32));
    diesel::delete(earlier).execute(connection).await?;
    let row = Row {
        round: kept.round as i32,
        ply: kept.note.ply.into(),
        micros: kept.micros.into(),
        report: pack_reports(std::slice::from_ref(&kept.note)),
        log: kept.note.log.clone(),
    };
    let insert = diesel::insert_into(bot_notes::table).values((table_id.eq(id), &row));
    insert
        .on_conflict((table_id, bot_notes::round, bot_notes::ply))
        .do_update()
        .set(&row)
        .execute(connection)
        .await?;
    Ok(())
}

/// Moves the notes of the game with this number into its transcript, with the bot's metered times.
pub(super) async fn take(
    connection: &mut AsyncPgConnection,
    (id, number): (i64, u32),
    transcript: &mut Transcript,
    ended_by_fault: bool,
) -> Result<()> {
    let all = diesel::delete(bot_notes::table.filter(table_id.eq(id))).returning(Row::as_returning());
    add(all.load(connection).await?, number, transcript, ended_by_fault);
    Ok(())
}

/// As [`take`], for a game in play, and without the logs.
pub(super) async fn copy(
    connection: &mut AsyncPgConnection,
    (id, number): (i64, u32),
    transcript: &mut Transcript,
) -> Result<()> {
    let rows = bot_notes::table.filter(table_id.eq(id)).select(Row::as_select()).load(connection).await?;
    add(rows.into_iter().map(|row| Row { log: Vec::new(), ..row }).collect(), number, transcript, false);
    Ok(())
}

fn add(mut rows: Vec<Row>, number: u32, transcript: &mut Transcript, ended_by_fault: bool) {
    let plies = transcript.moves.len() + usize::from(ended_by_fault);
    rows.retain(|row| row.round as u32 == number && (row.ply as usize) < plies);
    rows.sort_unstable_by_key(|row| row.ply);
    let mut room = LogQuota::default();
    for mut row in rows {
        if let Some(time) = transcript.micros.get_mut(row.ply as usize) {
            *time = row.micros as u32;
            room.fit(&mut row.log);
        }
        transcript.notes.push(MoveNote {
            ply: row.ply as u16,
            log: row.log,
            ..unpack_reports(&row.report).pop().unwrap_or_default()
        });
    }
}
