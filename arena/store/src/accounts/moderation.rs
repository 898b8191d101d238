//! Roles, muting, banning and blocking.

use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::links::end_all_links;
use super::users::{find_or_create, has_usable_admin, usable_name};
use crate::bots::lookup::lock_bots;
use crate::chat::inbox;
use crate::schema::{blocks, users};
use crate::{ChatRoom, Error, Result, Role, Store, StoreRefusal, User, Wakeup};

const MAX_BLOCKS: i64 = 1000;

impl Store {
    /// A muted user may do all but chat.
    pub async fn set_muted(&self, user: &User, is_muted: bool) -> Result<()> {
        refuse_admin(user, is_muted)?;
        self.execute(diesel::update(users::table.find(user.id)).set(users::is_muted.eq(is_muted))).await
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
        Wakeup::Chat(ChatRoom::Lobby).send(&mut connection).await?;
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

    /// The user of this name, created without a password if absent, and raised to the role if below it.
    pub async fn ensure_user(&self, name: &str, role: Role) -> Result<User> {
        let name = &usable_name(name)?;
        let user = find_or_create(&mut *self.connection().await?, name).await?;
        if user.role < role { self.set_role(name, role).await } else { Ok(user) }
    }

    pub async fn set_role(&self, name: &str, role: Role) -> Result<User> {
        let user = self.user(name).await?;
        user.refuse_guest()?;
        if user.is_banned && role > user.role {
            return Err(StoreRefusal::Banned.into());
        }
        let set = async |connection: &mut AsyncPgConnection| {
            if user.role == Role::Admin && role != Role::Admin {
                // Admins who demote each other, or leave, take turns by this lock.
                lock_bots(connection).await?;
                if has_usable_admin(connection, None).await?
                    && !has_usable_admin(connection, Some(user.id)).await?
                {
                    return Err(StoreRefusal::LastAdmin.into());
                }
                // They may have made a password link for another admin, and kept it.
                end_all_links(connection).await?;
            }
            let row = diesel::update(users::table.find(user.id));
            Ok::<_, Error>(row.set(users::role.eq(role.name())).execute(connection).await?)
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, set).await?;
        Ok(User { role, ..user })
    }

    pub async fn set_blocked(&self, user: &User, other: &User, is_blocked: bool) -> Result<()> {
        if is_blocked {
            self.turn_down_challenges(user, other).await?;
        }
        let connection = &mut *self.connection().await?;
        let own = blocks::table.filter(blocks::user_id.eq(user.id));
        if !is_blocked {
            diesel::delete(own.filter(blocks::blocked_id.eq(other.id))).execute(connection).await?;
        } else if user.id == other.id {
            return Err(StoreRefusal::SelfBlock.into());
        } else if own.count().get_result::<i64>(connection).await? >= MAX_BLOCKS {
            return Err(StoreRefusal::TooManyBlocks { most: MAX_BLOCKS }.into());
        } else {
            let row = (blocks::user_id.eq(user.id), blocks::blocked_id.eq(other.id));
            diesel::insert_into(blocks::table)
                .values(row)
                .on_conflict_do_nothing()
                .execute(connection)
                .await?;
        }
        let wakeups = [Wakeup::Person(user.id), Wakeup::Inbox(user.id), Wakeup::Inbox(other.id)];
        Wakeup::send_all(&wakeups, connection).await
    }
}

fn refuse_admin(user: &User, is_sanction: bool) -> Result<()> {
    if is_sanction && user.role == Role::Admin { Err(StoreRefusal::IsAdmin.into()) } else { Ok(()) }
}
