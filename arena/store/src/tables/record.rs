//! Saving the game at a table, finished or not.

use arena_records::{Record, about};
use arena_referee::{ClockKind, TimeControl};
use arena_rules::Color;
use chrono::Utc;

use super::bot_notes;
use crate::{Result, Store};

impl Store {
    /// `None` before the table's first game.
    pub async fn record_at_table(&self, id: i64) -> Result<Option<Record>> {
        let stored = self.table(id).await?;
        let Some(table_game) = stored.table.game() else { return Ok(None) };
        if let Some(result) = table_game.stored_result() {
            return Ok(Some(self.game(result.game_id).await?.record()));
        }
        let (mut record, settings) = (table_game.record(), stored.table.settings());
        let players =
            Color::BOTH.map(|color| table_game.players()[table_game.referee().seat_of(color).index()]);
        [record.black, record.white] = players.map(|player| stored.name_of(player));
        record.about.insert(about::DATE.into(), Utc::now().date_naive().to_string());
        record.clock = record.clocks.map(|_| ClockKind::Real);
        if let Some(side) = players.iter().position(|player| player.bot().is_some()) {
            let limit =
                bot_notes::provenance(&stored.code, table_game.number(), settings.variant).conditions.time;
            record.clocks.get_or_insert([TimeControl::default().into(); 2])[side] = limit.into();
            let connection = &mut *self.connection().await?;
            bot_notes::copy(connection, (id, table_game.number()), &mut record.transcript).await?;
        }
        Ok(Some(record))
    }
}
