//! Who may see a game. One at a table that is not public is for its players, admins, and whoever has its link.

use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::schema::{games, named_games};
use crate::{Error, Result, Role, Store, StoreRefusal, User};

impl Store {
    /// For a reader who has only the game's number, which anybody can guess.
    async fn check_table_game(&self, id: i64, reader: Option<&User>) -> Result<()> {
        let row =
            games::table.find(id).select((games::is_listed, games::black_user_id, games::white_user_id));
        let (is_listed, black, white): (bool, Option<i64>, Option<i64>) =
            row.first(&mut self.connection().await?).await?;
        let is_entitled =
            |reader: &User| reader.role == Role::Admin || [black, white].contains(&Some(reader.id));
        if is_listed || reader.is_some_and(is_entitled) {
            Ok(())
        } else {
            Err(StoreRefusal::NoSuchGame { id }.into())
        }
    }

    /// Refuses a game of a tournament that is private to others, or whose openings are still secret.
    pub async fn check_game(&self, id: i64, reader: Option<&User>) -> Result<()> {
        let game = named_games::table.filter(named_games::id.eq(id)).select(named_games::tournament_id);
        let found: Option<Option<i64>> = game.first(&mut self.connection().await?).await.optional()?;
        let Some(tournament_id) = found.ok_or(StoreRefusal::NoSuchGame { id })? else {
            return self.check_table_game(id, reader).await;
        };
        match self.access(tournament_id, reader).await {
            Ok(access) => self.check_games(access).await,
            Err(Error::Refused(_)) => {
                // A placement is hidden for one private bot's sake, but its other games are not.
                let listed = diesel::select(exists(games::table.find(id).filter(games::is_listed)));
                let is_listed = listed.get_result(&mut self.connection().await?).await?;
                if is_listed { Ok(()) } else { Err(StoreRefusal::NoSuchGame { id }.into()) }
            }
            Err(error) => Err(error),
        }
    }
}
