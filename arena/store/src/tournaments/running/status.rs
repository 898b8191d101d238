//! Where a locked tournament meets its state machine, [`TournamentState::next`].

use arena_tournaments::lifecycle::{Event, InvalidEvent, Task, TournamentState};
use diesel::sql_types::{BigInt, Bool, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::{Result, StoreRefusal, Tournament, Wakeup};

impl Tournament {
    /// Returns what the caller must do about it.
    pub(crate) async fn on(
        &mut self,
        connection: &mut AsyncPgConnection,
        event: Event,
    ) -> Result<Option<Task>> {
        let (state, task) = self.state().next(event).map_err(|refusal| match refusal {
            InvalidEvent::NotStarted => StoreRefusal::NotStarted,
            InvalidEvent::Is(status) => StoreRefusal::WrongStatus { status: status.name() },
        })?;
        // These two tasks end in `LockedTournament::save`, which wakes the same.
        if self.set_state(connection, state).await? && !matches!(task, Some(Task::Begin | Task::CheckQueue)) {
            Wakeup::send_all(&[Wakeup::Tournament(self.id), Wakeup::Queue], connection).await?;
        }
        Ok(task)
    }

    /// The one place where a status changes. Says whether anything did.
    pub(super) async fn set_state(
        &mut self,
        connection: &mut AsyncPgConnection,
        state: TournamentState,
    ) -> Result<bool> {
        if state == self.state() {
            return Ok(false);
        }
        // The time that it spent in another status does not count against its speed.
        diesel::sql_query(
            "UPDATE tournaments SET status = $2, is_secret = $3, progressed_at = now(), is_in_history = false,
                started_at = CASE WHEN $4 THEN coalesce(started_at, now()) END,
                finished_at = CASE WHEN $2 IN ('finished', 'cancelled') THEN now() END
             WHERE id = $1",
        )
        .bind::<BigInt, _>(self.id)
        .bind::<Text, _>(state.status.name())
        .bind::<Bool, _>(state.is_secret)
        .bind::<Bool, _>(state.has_started)
        .execute(connection)
        .await?;
        (self.status, self.is_secret) = (state.status, state.is_secret);
        self.started_at = self.started_at.or(state.has_started.then(chrono::Utc::now));
        Ok(true)
    }
}
