//! Bots' logs count against their owners' quotas for as long as they are kept. Past a quota a game is stored
//! and counts as ever, with a line that says why its log is missing.

use std::borrow::Cow;
use std::collections::BTreeMap;

use arena_rules::Color;
use arena_tournaments::{GameRecord, Transcript, house};
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::{queue, users};
use crate::{Assignment, Claim, Result, Version};

/// This part of a quota is kept for the logs of moves that lose by a fault, which matter most.
const FOR_FAULTS: i64 = 10;

/// One owner's.
struct Room {
    most: i64,
    used: i64,
    added: i64,
}

#[derive(QueryableByName)]
struct Sum {
    #[diesel(sql_type = BigInt)]
    bytes: i64,
}

/// The records of the claim's first games, with the logs that may be kept. Must run in the transaction that
/// stores them.
pub(crate) async fn admit_claim<'a>(
    connection: &mut AsyncPgConnection,
    assignment: &Assignment,
    claim: &Claim,
    records: &'a [GameRecord],
) -> Result<Cow<'a, [GameRecord]>> {
    let owners = claim.games.iter().zip(records).map(|(game, record)| {
        let bots = game.entrants.map(|entrant| Some(&assignment.entrants[entrant].bot));
        owners(&record.transcript, record.transcript.by_color(bots))
    });
    let owners: Vec<_> = owners.collect();
    if owners.as_flattened().iter().all(Option::is_none) {
        return Ok(records.into());
    }
    let held: Vec<i64> = claim.held().select(queue::id).load(connection).await?;
    let (mut rooms, mut records) = (lock(connection, owners.as_flattened()).await?, records.to_vec());
    for ((game, record), owners) in claim.games.iter().zip(&mut records).zip(owners) {
        if held.contains(&game.id) {
            fit(&mut record.transcript, owners, &mut rooms);
        }
    }
    charge(connection, rooms).await.and(Ok(records.into()))
}

/// The same for a game at a table, where only its one bot has a log.
pub(crate) async fn admit_table_game(
    connection: &mut AsyncPgConnection,
    bot: Option<&Version>,
    transcript: &mut Transcript,
) -> Result<()> {
    let owners = owners(transcript, [bot; 2]);
    let mut rooms = lock(connection, &owners).await?;
    fit(transcript, owners, &mut rooms);
    charge(connection, rooms).await
}

pub(super) async fn bytes_used(connection: &mut AsyncPgConnection, user_id: i64) -> Result<i64> {
    let sum = diesel::sql_query(
        "SELECT coalesce(sum(bytes), 0)::bigint AS bytes FROM log_usage WHERE user_id = $1",
    );
    Ok(sum.bind::<BigInt, _>(user_id).get_result::<Sum>(connection).await?.bytes)
}

/// Who is charged for Black's log and for White's. The house's bots write only a line a move.
fn owners(transcript: &Transcript, bots: [Option<&Version>; 2]) -> [Option<i64>; 2] {
    Color::BOTH.map(|color| {
        let mut logged = transcript.notes.iter().filter(|note| !note.log.is_empty());
        let has_log = logged.any(|note| transcript.player_at(note.ply.into()) == color);
        bots[color.index()].filter(|bot| has_log && bot.owner != house::OWNER).map(|bot| bot.owner_id)
    })
}

/// In the order of their ids, so that two workers cannot deadlock.
async fn lock(connection: &mut AsyncPgConnection, owners: &[Option<i64>]) -> Result<BTreeMap<i64, Room>> {
    let empty = |&id| (id, Room { most: 0, used: 0, added: 0 });
    let mut rooms: BTreeMap<_, _> = owners.iter().flatten().map(empty).collect();
    for (&id, room) in &mut rooms {
        add(connection, id, 0).await?;
        let owner = users::table.find(id).select(crate::User::as_select()).first(connection).await?;
        room.most = i64::from(super::quota(connection, owner.role).await?.log_mib) << 20;
        room.used = bytes_used(connection, id).await?;
    }
    Ok(rooms)
}

async fn charge(connection: &mut AsyncPgConnection, rooms: BTreeMap<i64, Room>) -> Result<()> {
    for (id, room) in rooms.into_iter().filter(|(_, room)| room.added > 0) {
        add(connection, id, room.added).await?;
    }
    Ok(())
}

async fn add(connection: &mut AsyncPgConnection, user_id: i64, bytes: i64) -> Result<()> {
    let upsert = diesel::sql_query(
        "INSERT INTO log_usage (user_id, bytes) VALUES ($1, $2)
        ON CONFLICT (user_id, day) DO UPDATE SET bytes = log_usage.bytes + $2",
    );
    upsert.bind::<BigInt, _>(user_id).bind::<BigInt, _>(bytes).execute(connection).await?;
    Ok(())
}

/// Cuts each side's log at the first move that does not fit.
fn fit(transcript: &mut Transcript, owners: [Option<i64>; 2], rooms: &mut BTreeMap<i64, Room>) {
    let mut is_cut = [false; 2];
    for index in 0..transcript.notes.len() {
        let ply = usize::from(transcript.notes[index].ply);
        let (side, is_fault) = (transcript.player_at(ply).index(), ply >= transcript.moves.len());
        let log = &mut transcript.notes[index].log;
        let Some(room) = owners[side].filter(|_| !log.is_empty()).and_then(|id| rooms.get_mut(&id)) else {
            continue;
        };
        let most = if is_fault { room.most } else { room.most - room.most / FOR_FAULTS };
        if (is_fault || !is_cut[side]) && room.used + room.added + log.len() as i64 <= most {
            room.added += log.len() as i64;
        } else if is_cut[side] {
            log.clear();
        } else {
            is_cut[side] = true;
            let mib = room.most >> 20;
            *log =
                format!("[the log is not kept from here on: its owner's {mib} MiB for logs are used up]\n")
                    .into();
        }
    }
    transcript.notes.retain(|note| note.has_report() || !note.log.is_empty());
}
