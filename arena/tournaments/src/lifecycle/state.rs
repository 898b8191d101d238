//! A hosted tournament's status, as one state machine. It decides, and the store carries out each [`Task`].

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It has not started. A nightly one never does, but starts copies of itself.
    Scheduled,
    Running,
    Paused,
    Finished,
    Cancelled,
}

impl Status {
    pub const ALL: [Status; 5] =
        [Status::Scheduled, Status::Running, Status::Paused, Status::Finished, Status::Cancelled];

    pub fn name(self) -> &'static str {
        ["scheduled", "running", "paused", "finished", "cancelled"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Single,
    Nightly,
    /// A version's games on the ladder, which adds to them until its rating is sure enough.
    Placement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TournamentState {
    pub kind: Kind,
    pub status: Status,
    pub has_started: bool,
    pub is_secret: bool,
}

/// What last changed the games that are to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Play,
    /// More rounds, or a reinstatement.
    Addition,
    Disqualification,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Start,
    Pause,
    Resume,
    Cancel,
    Retry,
    /// The organizer adds rounds, disqualifies or reinstates.
    Reschedule,
    /// The organizer moves the deadline or the start.
    Retime,
    /// The time of its start has come.
    Due,
    CannotStart,
    /// The ladder has no more games for the version.
    EndPlacement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Freeze the versions and queue the first games: its own, or if it is nightly, those of a copy.
    Begin,
    /// Move a start that has passed to the next moment at which it can be.
    Postpone,
    DropGames,
    RetryGames,
    /// Then ask [`TournamentState::pairs_next_round`] and [`TournamentState::after_games_changed`].
    ChangeSchedule,
    /// Ask the same two.
    CheckQueue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvalidEvent {
    NotStarted,
    Is(Status),
}

impl TournamentState {
    /// Whether others than the organizer see its openings and games.
    pub fn shows_games(self) -> bool {
        !self.is_secret || matches!(self.status, Status::Finished | Status::Cancelled)
    }

    /// Before the start, the seed would tell entrants which openings to prepare for.
    pub fn shows_seed(self) -> bool {
        self.has_started && self.shows_games()
    }

    /// A pause holds everything: no round is paired in it, and the tournament does not end.
    pub fn next(self, event: Event) -> Result<(TournamentState, Option<Task>), InvalidEvent> {
        use Event::*;
        use Status::*;
        let is_early = !self.has_started && matches!(self.status, Scheduled | Paused);
        let (stay, go) = (|task| (self, task), |status, task| (TournamentState { status, ..self }, task));
        let begin = match self.kind {
            Kind::Nightly => stay(Some(Task::Begin)),
            _ => (TournamentState { status: Running, has_started: true, ..self }, Some(Task::Begin)),
        };
        Ok(match (self.status, event) {
            (Scheduled, Due) => begin,
            (_, Start) if is_early => begin,
            (_, Retime) if is_early => stay(None),
            (Scheduled, CannotStart) if self.kind != Kind::Nightly => go(Paused, None),
            (Scheduled | Running | Paused, Pause) => go(Paused, None),
            (Paused, Resume) if is_early => go(Scheduled, Some(Task::Postpone)),
            (Paused, Resume) => go(Running, Some(Task::CheckQueue)),
            (Scheduled | Running | Paused, Cancel) => go(Cancelled, Some(Task::DropGames)),
            (Running, Start) | (Scheduled | Running, Resume) | (Cancelled, Cancel) => stay(None),
            (_, Retry) => stay(Some(Task::RetryGames)),
            (_, Reschedule) if is_early => return Err(InvalidEvent::NotStarted),
            (Running | Paused | Finished, Reschedule) => stay(Some(Task::ChangeSchedule)),
            (status, Start | Pause | Resume | Cancel | Reschedule | Retime) => {
                return Err(InvalidEvent::Is(status));
            }

            (Running, EndPlacement) if self.kind == Kind::Placement => go(Finished, None),
            (_, Due | CannotStart | EndPlacement) => stay(None),
        })
    }

    /// After its games have changed: whether to try to pair another round.
    pub fn pairs_next_round(self, has_games: bool, cause: Cause) -> bool {
        let may_go_on =
            matches!((self.status, cause), (Status::Running, _) | (Status::Finished, Cause::Addition));
        !has_games && may_go_on && self.kind != Kind::Placement
    }

    /// After that, it ends if it has no games, and reopens if it has new ones.
    pub fn after_games_changed(self, has_games: bool, cause: Cause) -> TournamentState {
        match (self.status, has_games) {
            // What has been shown is no secret any more.
            (Status::Finished, true) => TournamentState { status: Status::Running, is_secret: false, ..self },
            (Status::Running, false) if self.kind != Kind::Placement => {
                // A disqualification can be taken back, and showing a secret cannot.
                let waits = self.is_secret && cause == Cause::Disqualification;
                TournamentState { status: if waits { Status::Paused } else { Status::Finished }, ..self }
            }
            _ => self,
        }
    }
}
