//! Bots' moves against people, and hints. Any server may take one up. An answer counts only in the position
//! that it was asked for, so two servers that both work on it do no harm.

use arena_rules::{Move, Position};
use arena_tables::{Context, Errand, Occupant, Table};
use arena_tournaments::{Conditions, Note, Turn, house};
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::RunQueryDsl;

use super::bot_notes::{self, BotNote};
use crate::{Error, LEASE, Player, Refusal, Result, Store, bots};

#[derive(Clone, Debug)]
pub struct BotTurn {
    table_id: i64,
    /// The game's number at the table, and its step.
    moment: (u32, usize),
    errand: Errand,
    pub sha256: String,
    pub conditions: Conditions,
    pub start: Position,
    pub moves: Vec<Move>,
    /// For Black, and for White.
    pub seeds: [u64; 2],
}

#[derive(QueryableByName)]
struct Claimed {
    #[diesel(sql_type = BigInt)]
    id: i64,
}

impl Store {
    /// The turn that has waited longest. If no answer comes, it is handed out again after [`LEASE`].
    pub async fn claim_bot_turn(&self) -> Result<Option<BotTurn>> {
        let claim = diesel::sql_query(
            "UPDATE tables SET bot_due_at = now() + $1 * interval '1 s' WHERE id = (
                SELECT id FROM tables WHERE bot_due_at <= now()
                ORDER BY changed_at LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
            ) RETURNING id",
        );
        let claimed =
            claim.bind::<BigInt, _>(LEASE.as_secs() as i64).get_result(&mut self.connection().await?).await;
        let Some(Claimed { id }) = claimed.optional()? else { return Ok(None) };
        let stored = self.table(id).await?;
        let Some((errand, round)) = stored.table.errand().zip(stored.table.round()) else { return Ok(None) };
        let variant = stored.table.settings().variant;
        let sha256 = match errand {
            Errand::Move(version_id) => match stored.player(Occupant::Bot(version_id)) {
                Some(Player::Bot(version)) => version.sha256.clone(),
                _ => return Ok(None),
            },
            Errand::Hint => {
                let connection = &mut *self.connection().await?;
                bots::resolve(connection, house::OWNER, house::SEARCH, None, variant.game()).await?.sha256
            }
        };
        let provenance = bot_notes::provenance(&stored.code, round.number(), variant);
        Ok(Some(BotTurn {
            table_id: id,
            moment: (round.number(), round.step()),
            errand,
            sha256,
            conditions: provenance.conditions,
            start: round.referee().start().clone(),
            moves: round.referee().moves().to_vec(),
            seeds: provenance.seeds(round.number()),
        }))
    }

    /// It is no error that the person has moved on.
    pub async fn answer_bot_turn(
        &self,
        turn: &BotTurn,
        Turn { answer, used }: Turn,
        note: Note,
    ) -> Result<()> {
        let answer = answer.map_err(|failure| (failure.fault, failure.deed));
        let note = Note { ply: turn.moves.len() as u16, ..note };
        let note = BotNote { round: turn.moment.0, micros: used.as_micros() as u32, note };
        let note = (turn.errand != Errand::Hint).then_some(note);
        let change =
            |table: &mut Table, context: &Context| table.answer_as_bot(turn.moment, answer, context.now);
        match self.change_table_noting(turn.table_id, note, change).await {
            Err(Error::Refused(Refusal::Table(_))) => Ok(()),
            other => other,
        }
    }
}
