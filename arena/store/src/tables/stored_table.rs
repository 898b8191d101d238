//! Reading tables, with their players.

use std::collections::{HashMap, HashSet};

use arena_tables::{Occupant, Table};
use diesel::dsl::{exists, sql};
use diesel::prelude::*;
use diesel::sql_types::Bool;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::bots::lookup::versions_by_id;
use crate::ratings::people::load_people;
use crate::schema::{seats, tables};
use crate::{Error, Person, Result, Store, StoreRefusal, Version};

/// How many tables one person may sit at.
pub(super) const MOST_SEATS: i64 = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct StoredTable {
    pub id: i64,
    /// Its name in addresses, which cannot be guessed.
    pub code: String,
    pub table: Table,
    /// Everyone in a seat, in the last game or challenged.
    players: HashMap<Occupant, TablePlayer>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TablePlayer {
    Person(Person),
    Bot(Version),
}

impl TablePlayer {
    pub fn name(&self) -> String {
        match self {
            TablePlayer::Person(person) => person.user.name.clone(),
            TablePlayer::Bot(version) => version.bot(),
        }
    }
}

impl StoredTable {
    pub fn player(&self, occupant: Occupant) -> Option<&TablePlayer> {
        self.players.get(&occupant)
    }

    pub fn name_of(&self, occupant: Occupant) -> String {
        self.player(occupant).map(TablePlayer::name).unwrap_or_default()
    }
}

type Row = (i64, String, String);

const COLUMNS: (tables::id, tables::code, tables::state) = (tables::id, tables::code, tables::state);

impl Store {
    pub async fn table_id(&self, code: &str) -> Result<i64> {
        // Phones capitalise what is typed.
        let code = code.to_lowercase().replace('\0', "");
        let found = tables::table.filter(tables::code.eq(code)).select(tables::id);
        Ok(found.first(&mut self.connection().await?).await.optional()?.ok_or(StoreRefusal::NoSuchTable)?)
    }

    pub async fn table(&self, id: i64) -> Result<StoredTable> {
        let connection = &mut *self.connection().await?;
        let rows = tables::table.find(id).select(COLUMNS).load(connection).await?;
        Ok(with_players(connection, rows).await?.pop().ok_or(StoreRefusal::NoSuchTable)?)
    }

    pub async fn has_seat(&self, table_id: i64, user_id: i64) -> Result<bool> {
        let seat = seats::table.find((user_id, table_id)).filter(seats::is_invited.eq(false));
        Ok(diesel::select(exists(seat)).get_result(&mut self.connection().await?).await?)
    }

    /// The open tables at which this user sits, and then the latest to which they are challenged.
    pub async fn tables_of(&self, user_id: i64) -> Result<Vec<StoredTable>> {
        let connection = &mut *self.connection().await?;
        let own = seats::table.inner_join(tables::table).filter(seats::user_id.eq(user_id));
        let rows = own
            .order((seats::is_invited, seats::table_id.desc()))
            .limit(MOST_SEATS * 4)
            .select(COLUMNS)
            .load(connection)
            .await?;
        with_players(connection, rows).await
    }

    /// The open tables, waiting ones first and then the latest, and how many there are in all.
    pub async fn open_tables(
        &self,
        only_public: bool,
        offset: i64,
        limit: i64,
    ) -> Result<(Vec<StoredTable>, i64)> {
        let connection = &mut *self.connection().await?;
        let open = tables::table.filter(is_open()).filter(tables::is_public.eq_any([true, only_public]));
        let count = open.clone().count().get_result(connection).await?;
        let page = open.order((tables::phase.desc(), tables::id.desc())).offset(offset).limit(limit);
        let rows = page.select(COLUMNS).load(connection).await?;
        Ok((with_players(connection, rows).await?, count))
    }
}

/// As text and not a parameter, so that a cached plan can use the index of open tables.
fn is_open() -> diesel::expression::SqlLiteral<Bool> {
    sql("tables.phase <> 'closed'")
}

pub(super) fn read_table(state: &str) -> Result<Table> {
    serde_json::from_str(state)
        .map_err(|cause| Error::Internal(format!("a stored table cannot be read: {cause}")))
}

fn occupants(table: &Table) -> impl Iterator<Item = Occupant> + use<> {
    let seated = table.seats().into_iter().flatten().map(|seat| seat.occupant);
    let played = table.game().map(|table_game| table_game.players()).into_iter().flatten();
    seated.chain(played).chain(table.invited().map(Occupant::Person))
}

async fn with_players(connection: &mut AsyncPgConnection, rows: Vec<Row>) -> Result<Vec<StoredTable>> {
    let stored = |(id, code, state): Row| {
        Ok(StoredTable { id, code, table: read_table(&state)?, players: HashMap::new() })
    };
    let mut list: Vec<_> = rows.into_iter().map(stored).collect::<Result<_>>()?;
    let named: HashSet<_> = list.iter().flat_map(|stored| occupants(&stored.table)).collect();
    let players = load_players(connection, &Vec::from_iter(named)).await?;
    for stored in &mut list {
        let own =
            occupants(&stored.table).filter_map(|occupant| Some((occupant, players.get(&occupant)?.clone())));
        stored.players = own.collect();
    }
    Ok(list)
}

pub(super) async fn load_players(
    connection: &mut AsyncPgConnection,
    occupants: &[Occupant],
) -> Result<HashMap<Occupant, TablePlayer>> {
    let ids =
        |id_of: fn(Occupant) -> Option<i64>| occupants.iter().copied().filter_map(id_of).collect::<Vec<_>>();
    let (user_ids, version_ids, mut players) = (ids(Occupant::person), ids(Occupant::bot), HashMap::new());
    if !user_ids.is_empty() {
        let people = load_people(connection, &user_ids).await?;
        players.extend(
            people.into_iter().map(|(id, person)| (Occupant::Person(id), TablePlayer::Person(person))),
        );
    }
    if !version_ids.is_empty() {
        let bots = versions_by_id(connection, version_ids).await?;
        players.extend(bots.into_iter().map(|bot| (Occupant::Bot(bot.id), TablePlayer::Bot(bot))));
    }
    Ok(players)
}
