//! Muting and banning.

use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::schema::users;
use crate::{Refusal, Result, Role, Room, Store, User, Wakeup, inbox};

impl Store {
    /// A muted user may do all but chat.
    pub async fn set_muted(&self, user: &User, is_muted: bool) -> Result<()> {
        refuse_admin(user, is_muted)?;
        let update = diesel::update(users::table.find(user.id)).set(users::is_muted.eq(is_muted));
        update.execute(&mut self.connection().await?).await?;
        Ok(())
    }

    /// A banned user loses their games in play, and can use neither the site nor their tokens. Their
    /// browsers keep the sign-in, so that the site can tell them why, and they can export or delete the account.
    pub async fn set_banned(&self, user: &User, is_banned: bool) -> Result<()> {
        refuse_admin(user, is_banned)?;
        let mut connection = self.connection().await?;
        diesel::update(users::table.find(user.id))
            .set(users::is_banned.eq(is_banned))
            .execute(&mut connection)
            .await?;
        Wakeup::Chat(Room::Lobby).send(&mut connection).await?;
        inbox::wake_correspondents(&mut connection, user.id).await?;
        if !is_banned {
            return Ok(());
        }
        drop(connection);
        self.sign_out_connections(user).await?;
        self.expel_from_tables(user).await
    }

    /// Those who are muted or banned, by name.
    pub async fn sanctioned(&self, limit: i64) -> Result<Vec<User>> {
        let query = users::table.filter(users::is_muted.or(users::is_banned)).order(users::name_key);
        Ok(query.limit(limit).select(User::as_select()).load(&mut self.connection().await?).await?)
    }
}

fn refuse_admin(user: &User, is_sanction: bool) -> Result<()> {
    if is_sanction && user.role == Role::Admin { Err(Refusal::IsAdmin.into()) } else { Ok(()) }
}
