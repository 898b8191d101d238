//! People's ratings and results. Only rated games count.

use std::collections::HashMap;

use arena_ratings::running::{FIRST_ELO, PROVISIONAL_GAMES};
use arena_rules::Game;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use crate::schema::{rating_history, records, users};
use crate::{Result, Store, User};

/// A person's results in one game.
#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, AsChangeset, Serialize)]
#[diesel(table_name = records)]
pub struct Record {
    pub game: String,
    pub elo: i32,
    /// 2 for a win, 1 for a draw, and -1 for leaving.
    pub score: i32,
    pub wins: i32,
    pub draws: i32,
    pub losses: i32,
    /// Those of the games that were between two established accounts.
    pub ranked_games: i32,
}

impl Record {
    pub fn games(&self) -> i32 {
        self.wins + self.draws + self.losses
    }

    pub fn is_provisional(&self) -> bool {
        self.ranked_games < PROVISIONAL_GAMES
    }

    pub fn is_ranked(&self) -> bool {
        self.ranked_games > 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub user: User,
    /// For each game that they have played rated.
    pub records: Vec<Record>,
}

impl Person {
    pub fn record(&self, game: Game) -> Record {
        let known = self.records.iter().find(|record| record.game == game.name()).cloned();
        known.unwrap_or(Record {
            game: game.name().into(),
            elo: FIRST_ELO,
            score: 0,
            wins: 0,
            draws: 0,
            losses: 0,
            ranked_games: 0,
        })
    }
}

impl Store {
    pub async fn person(&self, name: &str) -> Result<Person> {
        let user = self.user(name).await?;
        let found = load(&mut *self.connection().await?, &[user.id]).await?.remove(&user.id);
        Ok(found.unwrap_or(Person { user, records: Vec::new() }))
    }

    /// The game's Elo table, best first: those who have played a ranked game, and are not banned.
    pub async fn ranking(&self, game: Game, offset: i64, limit: i64) -> Result<Vec<(User, Record)>> {
        let rated = records::table.inner_join(users::table).filter(records::game.eq(game.name()));
        let ranked = rated.filter(records::ranked_games.gt(0));
        let page = ranked.filter(users::is_banned.eq(false)).order((records::elo.desc(), records::user_id));
        let columns = (User::as_select(), Record::as_select());
        Ok(page.offset(offset).limit(limit).select(columns).load(&mut self.connection().await?).await?)
    }

    /// The user's rating before and after each of their latest `limit` rated games, oldest first.
    pub async fn rating_history(&self, user: &User, game: Game, limit: usize) -> Result<Vec<i32>> {
        let own = rating_history::table
            .filter(rating_history::user_id.eq(user.id))
            .filter(rating_history::game.eq(game.name()));
        let latest =
            own.order(rating_history::game_id.desc()).limit(limit as i64 + 1).select(rating_history::elo);
        let mut ratings: Vec<i32> = latest.load(&mut self.connection().await?).await?;
        ratings.extend((ratings.len() <= limit).then_some(FIRST_ELO));
        ratings.reverse();
        Ok(ratings)
    }
}

pub(crate) async fn load(connection: &mut AsyncPgConnection, ids: &[i64]) -> Result<HashMap<i64, Person>> {
    let (joined, columns) =
        (users::table.left_join(records::table), || (User::as_select(), Option::<Record>::as_select()));
    let rows: Vec<(User, Option<Record>)> = match *ids {
        // Each move loads two people. Given an array, Postgres plans the join anew, which takes longer than running it.
        [first, second] => {
            let one = |id: i64| joined.filter(users::id.eq(id)).select(columns());
            one(first).union(one(second)).load(connection).await?
        }
        _ => joined.filter(users::id.eq_any(ids)).select(columns()).load(connection).await?,
    };
    let mut people = HashMap::new();
    for (user, record) in rows {
        people.entry(user.id).or_insert(Person { user, records: Vec::new() }).records.extend(record);
    }
    people.values_mut().for_each(|person| person.records.sort_by(|a, b| a.game.cmp(&b.game)));
    Ok(people)
}
