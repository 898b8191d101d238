//! Opening a store.

use arena_tournaments::house;
use diesel_async::{AsyncConnection, AsyncPgConnection};

use crate::accounts::users::find_or_create;
use crate::bots::uploads::store_version;
use crate::database::migrations;
use crate::{BotChange, Database, Result, Store};

impl Store {
    /// Connects, and brings the tables and the house bots up to date.
    pub async fn open(database: Database) -> Result<Store> {
        migrations::run(database.connect().await?).await?;
        let store = Store::new(database)?;
        store.install_house_bots().await?;
        Ok(store)
    }

    async fn install_house_bots(&self) -> Result<()> {
        let owner = find_or_create(&mut *self.connection().await?, house::OWNER).await?;
        for bot in house::all() {
            let module = bot.module();
            let install = async |connection: &mut AsyncPgConnection| {
                store_version(connection, &owner, bot.name, bot.games, &module, false).await
            };
            let pushed = AsyncPgConnection::transaction(&mut *self.connection().await?, install).await?;
            let for_all = BotChange { is_open: Some(true), is_shared: Some(true), ..BotChange::default() };
            self.change_bot(&owner, &pushed.version, &for_all).await?;
        }
        Ok(())
    }
}
