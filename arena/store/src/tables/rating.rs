//! What a rated game does to its players' records. Anybody can make guests and accounts by the dozen, so only a
//! *ranked* game, one between two established accounts, gives a place in the ranking or moves one.

use arena_ratings::running::{FIRST_ELO, elo_after};
use arena_referee::{Ending, Verdict};
use arena_rules::{Color, Game};
use diesel::dsl::{IntervalDsl, now};
use diesel::prelude::*;
use diesel::sql_types::Timestamptz;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::{records, users};
use crate::{Record, Result, Role};

/// A registered account is established once it is so old.
const ESTABLISHED_DAYS: i32 = 7;

/// Returns Black's and White's ratings, before and after.
pub(super) async fn rate(
    connection: &mut AsyncPgConnection,
    game: Game,
    user_ids: [i64; 2],
    verdict: Verdict,
) -> Result<[[i32; 2]; 2]> {
    let is_ranked = are_established(connection, user_ids).await?;
    // Locked in the order of ids, so that two games of the same pair cannot deadlock.
    let [lower, higher] = [user_ids[0].min(user_ids[1]), user_ids[0].max(user_ids[1])];
    let mut pair =
        [lock_record(connection, lower, game).await?, lock_record(connection, higher, game).await?];
    if user_ids[0] != lower {
        pair.reverse();
    }
    // Nobody brings into the ranking what they won outside it.
    for record in pair.iter_mut().filter(|record| is_ranked && !record.is_ranked()) {
        record.elo = record.elo.min(FIRST_ELO);
    }
    let mut ratings = pair.each_ref().map(|record| [record.elo; 2]);
    for (color, mut record) in Color::BOTH.into_iter().zip(pair) {
        let (count, points, score) = match verdict.result.winner() {
            None => (&mut record.draws, 0.5, 1),
            Some(winner) if winner == color => (&mut record.wins, 1.0, 2),
            Some(_) => (&mut record.losses, 0.0, if verdict.ending == Ending::Abandoned { -1 } else { 0 }),
        };
        *count += 1;
        record.score += score;
        if is_ranked || !record.is_ranked() {
            record.elo = elo_after(record.elo, record.ranked_games, ratings[(!color).index()][0], points);
        }
        record.ranked_games += i32::from(is_ranked);
        ratings[color.index()][1] = record.elo;
        let row = records::table.find((user_ids[color.index()], game.name()));
        diesel::update(row).set(&record).execute(connection).await?;
    }
    Ok(ratings)
}

async fn are_established(connection: &mut AsyncPgConnection, user_ids: [i64; 2]) -> Result<bool> {
    let established = users::table
        .filter(users::id.eq_any(user_ids))
        .filter(users::role.ne(Role::Guest.name()))
        .filter(users::created_at.le(now.into_sql::<Timestamptz>() - ESTABLISHED_DAYS.days()));
    Ok(established.count().get_result::<i64>(connection).await? == 2)
}

/// Creates it if this is their first rated game.
async fn lock_record(connection: &mut AsyncPgConnection, user_id: i64, game: Game) -> Result<Record> {
    let row = (records::user_id.eq(user_id), records::game.eq(game.name()), records::elo.eq(FIRST_ELO));
    let upsert =
        diesel::insert_into(records::table).values(row).on_conflict((records::user_id, records::game));
    let locked = upsert.do_update().set(records::elo.eq(records::elo));
    Ok(locked.returning(Record::as_returning()).get_result(connection).await?)
}
