//! A bot's log is for its owner, and for the organizer of the tournament that it played in.

use std::collections::HashMap;

use diesel::prelude::*;
use diesel::sql_types::Bytea;
use diesel_async::RunQueryDsl;

use crate::packing::unpack_logs;
use crate::schema::games;
use crate::{Assignment, Entrant, Result, Store, StoredGame, User};

/// One call loads no further game once it has this much.
const MAX_BYTES: usize = 4 << 20;

diesel::define_sql_function!(fn octet_length(bytes: Bytea) -> Integer);

impl Store {
    /// One game with the logs that the reader may see, and its tournament's entrants. A table keeps no logs.
    pub async fn with_logs(
        &self,
        game: StoredGame,
        reader: Option<&User>,
    ) -> Result<(StoredGame, Vec<Entrant>)> {
        let Some(scheduled) = game.in_tournament() else { return Ok((game, Vec::new())) };
        let (assignment, mut list) = (self.assignment(scheduled.tournament_id).await?, vec![game]);
        self.add_logs(&assignment, reader, &mut list).await?;
        Ok((list.remove(0), assignment.entrants))
    }

    /// Adds the logs that the reader may see to games of this tournament. If that would be too
    /// many bytes, it shortens the list, though never to nothing.
    pub async fn add_logs(
        &self,
        assignment: &Assignment,
        reader: Option<&User>,
        list: &mut Vec<StoredGame>,
    ) -> Result<()> {
        let is_entitled = |entrant: usize| {
            let entitled = [assignment.entrants[entrant].bot.owner_id, assignment.tournament.organizer_id];
            reader.is_some_and(|reader| entitled.contains(&reader.id))
        };
        let readable_sides = |game: &StoredGame| {
            game.in_tournament().map_or([false; 2], |game| game.entrants.map(is_entitled))
        };
        let readable = list.iter().filter(|game| readable_sides(game).contains(&true)).map(|game| game.id);
        let readable: Vec<_> = readable.collect();
        if readable.is_empty() {
            return Ok(());
        }
        let logged = games::table.filter(games::id.eq_any(readable)).filter(octet_length(games::logs).gt(0));
        let mut connection = self.connection().await?;
        let sizes: Vec<(i64, i32)> =
            logged.clone().select((games::id, octet_length(games::logs))).load(&mut connection).await?;
        let (sizes, mut total): (HashMap<_, _>, _) = (sizes.into_iter().collect(), 0);
        list.retain(|game| {
            let had_room = total < MAX_BYTES;
            total += sizes.get(&game.id).map_or(0, |&size| size as usize);
            had_room
        });

        let kept = logged.filter(games::id.eq_any(list.iter().map(|game| game.id).collect::<Vec<_>>()));
        let logs: HashMap<i64, Vec<u8>> =
            kept.select((games::id, games::logs)).load(&mut connection).await?.into_iter().collect();
        for (game, bytes) in list.iter_mut().filter_map(|game| logs.get(&game.id).map(|bytes| (game, bytes)))
        {
            let may_read = readable_sides(game);
            unpack_logs(bytes, &mut game.transcript, |ply| may_read[usize::from(ply % 2)]);
        }
        Ok(())
    }
}
