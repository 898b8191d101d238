//! Storing a table's finished game, and rating it.

use arena_ratings::running::{FIRST_ELO, elo_after};
use arena_records::Start;
use arena_referee::{Ending, Seat, Span, Verdict};
use arena_rules::{Color, Game};
use arena_tables::{Receipt, Round, Settings};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{bot_notes, load_players};
use crate::archive::Keys;
use crate::packing::{Packed, pack_logs};
use crate::schema::{games, rating_history, records};
use crate::{Error, Player, Provenance, Record, Result, event_log};

/// What is kept of the table at which a game was played, as JSON. Pairs are Black's, then White's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableGame {
    #[serde(flatten)]
    pub settings: Settings,
    pub is_person: [bool; 2],
    /// Before and after the game.
    pub ratings: Option<[[i32; 2]; 2]>,
    /// If a bot played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
    /// If it was played on from a position that was set up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Start>,
    /// What the banks held at the end.
    #[serde(default)]
    pub time_left: [Option<Span>; 2],
}

/// Must run in the transaction that ends the game.
pub(super) async fn store(
    connection: &mut AsyncPgConnection,
    (table_id, code): (i64, &str),
    settings: &Settings,
    round: &Round,
) -> Result<Receipt> {
    let (referee, game) = (round.referee(), settings.variant.game());
    let verdict = referee.verdict().ok_or_else(|| Error::internal("a game in play was to be stored"))?;
    let players = Color::BOTH.map(|color| round.players()[referee.seat_of(color).index()]);
    let [black, white] = players;
    let rated = black.person().zip(white.person()).filter(|_| settings.is_rated).map(<[i64; 2]>::from);
    let ratings = match rated {
        Some(user_ids) => Some(rate(connection, game, user_ids, verdict).await?),
        None => None,
    };

    let record = round.record();
    let time_left = Color::BOTH.map(|color| record.time_left(color));
    let (start, mut transcript) = (record.start, record.transcript);
    let is_person = players.map(|player| player.person().is_some());
    let provenance =
        is_person.contains(&false).then(|| bot_notes::provenance(code, round.number(), settings.variant));
    if provenance.is_some() {
        bot_notes::take(connection, (table_id, round.number()), &mut transcript, round.reason().is_some())
            .await?;
    }
    let packed = Packed::new(&transcript);
    let named = load_players(connection, &players).await?;
    let bot = named.values().find_map(|player| if let Player::Bot(bot) = player { Some(bot) } else { None });
    crate::quotas::logs::admit_table_game(connection, bot, &mut transcript).await?;
    let keys = players.map(|player| match named.get(&player) {
        Some(Player::Person(person)) => Keys::person(&person.user),
        Some(Player::Bot(version)) => Keys::bot(version),
        None => 0,
    });
    let row = (
        Keys::new(game, verdict, keys),
        games::number.eq(round.number() as i32),
        games::black_user_id.eq(black.person()),
        games::white_user_id.eq(white.person()),
        games::black_version_id.eq(black.bot()),
        games::white_version_id.eq(white.bot()),
        games::at_table.eq(json!(TableGame {
            settings: *settings,
            is_person,
            ratings,
            provenance,
            start,
            time_left
        })),
        games::opening.eq(packed.opening),
        games::moves.eq(packed.moves),
        games::micros.eq(packed.micros),
        games::reports.eq(packed.reports),
        games::logs.eq(pack_logs(&transcript)),
        games::result.eq(verdict.result.to_string()),
        games::ending.eq(verdict.ending.to_string()),
        games::reason.eq(round.reason()),
    );
    let game_id: i64 =
        diesel::insert_into(games::table).values(row).returning(games::id).get_result(connection).await?;

    for (user_id, [_, elo]) in rated.into_iter().flatten().zip(ratings.into_iter().flatten()) {
        let row = (
            rating_history::user_id.eq(user_id),
            rating_history::game.eq(game.name()),
            rating_history::game_id.eq(game_id),
            rating_history::elo.eq(elo),
        );
        diesel::insert_into(rating_history::table).values(row).execute(connection).await?;
    }
    let [black, white] = players.map(|player| named.get(&player).map(Player::name));
    event_log::append(connection, "game-ended", json!({"id": game_id, "black": black, "white": white}))
        .await?;
    let by_seat = |ratings: [[i32; 2]; 2]| Seat::BOTH.map(|seat| ratings[referee.color_of(seat).index()]);
    Ok(Receipt { game_id, ratings: ratings.map(by_seat) })
}

/// Returns Black's and White's ratings, before and after.
async fn rate(
    connection: &mut AsyncPgConnection,
    game: Game,
    user_ids: [i64; 2],
    verdict: Verdict,
) -> Result<[[i32; 2]; 2]> {
    // Locked in the order of ids, so that two games of the same pair cannot deadlock.
    let [lower, higher] = [user_ids[0].min(user_ids[1]), user_ids[0].max(user_ids[1])];
    let mut pair =
        [lock_record(connection, lower, game).await?, lock_record(connection, higher, game).await?];
    if user_ids[0] != lower {
        pair.reverse();
    }
    let mut ratings = pair.each_ref().map(|record| [record.elo; 2]);
    for (color, mut record) in Color::BOTH.into_iter().zip(pair) {
        let games_before = record.games();
        let (count, points, score) = match verdict.result.winner() {
            None => (&mut record.draws, 0.5, 1),
            Some(winner) if winner == color => (&mut record.wins, 1.0, 2),
            Some(_) => (&mut record.losses, 0.0, if verdict.ending == Ending::Abandoned { -1 } else { 0 }),
        };
        *count += 1;
        record.score += score;
        record.elo = elo_after(record.elo, games_before, ratings[(!color).index()][0], points);
        ratings[color.index()][1] = record.elo;
        let row = records::table.find((user_ids[color.index()], game.name()));
        diesel::update(row).set(&record).execute(connection).await?;
    }
    Ok(ratings)
}

/// Creates it if this is their first rated game.
async fn lock_record(connection: &mut AsyncPgConnection, user_id: i64, game: Game) -> Result<Record> {
    let row = (records::user_id.eq(user_id), records::game.eq(game.name()), records::elo.eq(FIRST_ELO));
    let upsert =
        diesel::insert_into(records::table).values(row).on_conflict((records::user_id, records::game));
    let locked = upsert.do_update().set(records::elo.eq(records::elo));
    Ok(locked.returning(Record::as_returning()).get_result(connection).await?)
}
