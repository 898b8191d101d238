//! Storing a table's finished game.

use arena_records::Start;
use arena_referee::{Seat, Span};
use arena_rules::Color;
use arena_tables::{Receipt, Round, Settings};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::rating::rate;
use super::{bot_notes, load_players};
use crate::archive::Keys;
use crate::packing::{Packed, pack_logs};
use crate::schema::{games, rating_history};
use crate::{Error, Player, Provenance, Result, event_log, random};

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
    /// What admits others than its players, if it is not public.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link_key: Option<u64>,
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

    let named = load_players(connection, &players).await?;
    let has_private_bot = named.values().any(|player| matches!(player, Player::Bot(bot) if bot.is_private));
    let is_public = settings.is_public && !has_private_bot;
    let link_key = (!is_public).then(random::number).transpose()?;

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
            settings: Settings { is_public, ..*settings },
            is_person,
            ratings,
            provenance,
            start,
            time_left,
            link_key
        })),
        games::is_listed.eq(is_public),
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
    let [black, white] = players.map(|player| {
        named.get(&player).map(|player| match player {
            Player::Person(person) => json!(person.user),
            Player::Bot(version) => event_log::mention(version.owner_id, &version.bot()),
        })
    });
    event_log::append(connection, "game-ended", json!({"id": game_id, "black": black, "white": white}))
        .await?;
    let by_seat = |ratings: [[i32; 2]; 2]| Seat::BOTH.map(|seat| ratings[referee.color_of(seat).index()]);
    Ok(Receipt { game_id, ratings: ratings.map(by_seat), link_key })
}
