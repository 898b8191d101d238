//! Where a locked tournament meets its state machine, [`Life::next`].

use arena_tournaments::lifecycle::{Event, Kind, Life, NotNow, Task};
use diesel::sql_types::{BigInt, Bool, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::Tournament;
use crate::{Refusal, Result, Wakeup};

impl Tournament {
    pub(super) fn life(&self) -> Life {
        let kind = match (self.is_placement, &self.nightly) {
            (true, _) => Kind::Placement,
            (_, Some(_)) => Kind::Nightly,
            _ => Kind::Single,
        };
        Life { kind, status: self.status, has_started: self.started_at.is_some(), is_secret: self.is_secret }
    }

    /// The one place where a status changes. Returns what the caller must do about it.
    pub(crate) async fn on(
        &mut self,
        connection: &mut AsyncPgConnection,
        event: Event,
    ) -> Result<Option<Task>> {
        let before = self.life();
        let (life, task) = before.next(event).map_err(|refusal| match refusal {
            NotNow::NotStarted => Refusal::NotStarted,
            NotNow::Is(status) => Refusal::WrongStatus { status: status.name() },
        })?;
        if life == before {
            return Ok(task);
        }
        // The time that it spent in another status does not count against its speed.
        diesel::sql_query(
            "UPDATE tournaments SET status = $2, is_secret = $3, progressed_at = now(), is_in_history = false,
                started_at = CASE WHEN $4 THEN coalesce(started_at, now()) END,
                finished_at = CASE WHEN $2 IN ('finished', 'cancelled') THEN now() END
             WHERE id = $1",
        )
        .bind::<BigInt, _>(self.id)
        .bind::<Text, _>(life.status.name())
        .bind::<Bool, _>(life.is_secret)
        .bind::<Bool, _>(life.has_started)
        .execute(connection)
        .await?;
        (self.status, self.is_secret) = (life.status, life.is_secret);
        self.started_at = self.started_at.or(life.has_started.then(chrono::Utc::now));
        Wakeup::send_all(&[Wakeup::Tournament(self.id), Wakeup::Queue], connection).await.and(Ok(task))
    }
}
