//! Who may see a table's game. One that is not public is for its players, admins, and whoever has its link.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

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
        match self.game(id).await?.venue {
            Venue::Table(game) if game.link_key == Some(key) => self.admitted_game(id, reader).await,
            _ => Err(Refusal::NoSuchGame { id }.into()),
        }
    }
}
