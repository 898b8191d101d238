//! Who may see a table's game. One that is not public is for its players, admins, and whoever has its link.

use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::games;
use crate::{FullGame, Refusal, Result, Role, Store, User, Venue};

impl Store {
    /// For a reader who has only the game's number, which anybody can guess.
    pub(crate) async fn check_table_game(&self, id: i64, reader: Option<&User>) -> Result<()> {
        let row =
            games::table.find(id).select((games::is_listed, games::black_user_id, games::white_user_id));
        let (is_listed, black, white): (bool, Option<i64>, Option<i64>) =
            row.first(&mut self.connection().await?).await?;
        let is_entitled =
            |reader: &User| reader.role == Role::Admin || [black, white].contains(&Some(reader.id));
        if is_listed || reader.is_some_and(is_entitled) {
            Ok(())
        } else {
            Err(Refusal::NoSuchGame { id }.into())
        }
    }

    /// For a reader who has the key in the game's link.
    pub async fn game_by_link(&self, id: i64, key: u64, reader: Option<&User>) -> Result<FullGame> {
        if !matches!(self.game(id).await?.venue, Venue::Table(game) if game.link_key == Some(key)) {
            return Err(Refusal::NoSuchGame { id }.into());
        }
        let mut game = self.admitted_game(id, reader).await?;
        for bot in game.bots.iter_mut().flatten() {
            self.hide_hashes(std::slice::from_mut(bot), reader).await?;
        }
        Ok(game)
    }
}

/// The tables come first, since their locks wait for games that are being stored.
const HIDING: [&str; 2] = [
    r#"UPDATE tables SET is_public = false WHERE phase <> 'closed' AND is_public AND EXISTS (
        SELECT FROM unnest($1) AS version WHERE replace(state, '\u0000', '\u0001')::jsonb -> 'chairs'
            @> format('[{"occupant": {"bot": %s}}]', version)::jsonb)"#,
    "UPDATE games SET is_listed = false, at_table = at_table || jsonb_build_object(
        'is_public', false, 'link_key', hashtextextended(gen_random_uuid()::text, 0) & 9223372036854775807)
    WHERE is_listed AND at_table IS NOT NULL AND (black_version_id = ANY ($1) OR white_version_id = ANY ($1))",
];

/// Takes the tables of a bot that has become private out of the lobby, and their games out of the archive.
pub(crate) async fn hide_tables_of(connection: &mut AsyncPgConnection, version_ids: &[i64]) -> Result<()> {
    for statement in HIDING {
        diesel::sql_query(statement).bind::<Array<BigInt>, _>(version_ids).execute(connection).await?;
    }
    Ok(())
}
