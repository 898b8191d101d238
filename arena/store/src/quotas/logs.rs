//! Bots' logs count against their owners' quotas for as long as they are kept. Past a quota a game is stored
//! and counts as ever, with a line that says why its log is missing.

use std::borrow::Cow;
use std::collections::BTreeMap;

use arena_records::Transcript;
use arena_tournaments::GameRecord;
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::policy::{LogBudget, charged_owners, fit_logs};
use super::usage::{load_quota, log_bytes_used};
use crate::schema::{queue, users};
use crate::{Assignment, Claim, Result, User, Version};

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
        charged_owners(&record.transcript, record.transcript.by_color(bots))
    });
    let owners: Vec<_> = owners.collect();
    if owners.as_flattened().iter().all(Option::is_none) {
        return Ok(records.into());
    }
    let leased: Vec<i64> = claim.leased_rows().select(queue::id).load(connection).await?;
    let (mut budgets, mut records) = (lock(connection, owners.as_flattened()).await?, records.to_vec());
    for ((game, record), owners) in claim.games.iter().zip(&mut records).zip(owners) {
        if leased.contains(&game.id) {
            fit_logs(&mut record.transcript, owners, &mut budgets);
        }
    }
    charge(connection, budgets).await.and(Ok(records.into()))
}

/// The same for a game at a table, where only its one bot has a log.
pub(crate) async fn admit_table_game(
    connection: &mut AsyncPgConnection,
    bot: Option<&Version>,
    transcript: &mut Transcript,
) -> Result<()> {
    let owners = charged_owners(transcript, [bot; 2]);
    let mut budgets = lock(connection, &owners).await?;
    fit_logs(transcript, owners, &mut budgets);
    charge(connection, budgets).await
}

/// In the order of their ids, so that two workers cannot deadlock.
async fn lock(
    connection: &mut AsyncPgConnection,
    owners: &[Option<i64>],
) -> Result<BTreeMap<i64, LogBudget>> {
    let empty = |&id| (id, LogBudget { most: 0, used: 0, added: 0 });
    let mut budgets: BTreeMap<_, _> = owners.iter().flatten().map(empty).collect();
    for (&id, budget) in &mut budgets {
        add(connection, id, 0).await?;
        let owner = users::table.find(id).select(User::as_select()).first(connection).await?;
        budget.most = i64::from(load_quota(connection, owner.role).await?.log_mib) << 20;
        budget.used = log_bytes_used(connection, id).await?;
    }
    Ok(budgets)
}

async fn charge(connection: &mut AsyncPgConnection, budgets: BTreeMap<i64, LogBudget>) -> Result<()> {
    for (id, budget) in budgets.into_iter().filter(|(_, budget)| budget.added > 0) {
        add(connection, id, budget.added).await?;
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
