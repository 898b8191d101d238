//! A tournament's status under every order of controls, with real schedules and a queue in memory.

use std::collections::BTreeSet;

use arena_referee::GameResult;
use arena_tournaments::lifecycle::{Cause, Event, Kind, Status, Task, TournamentState};
use arena_tournaments::{Schedule, Tally, TournamentFormat};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FORMATS: [TournamentFormat; 3] = [
    TournamentFormat::RoundRobin,
    TournamentFormat::Swiss { rounds: Some(2) },
    TournamentFormat::Knockout { tie_break_games: 0 },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Plain(Event),
    AddRound,
    Disqualify(usize),
    Reinstate(usize),
    /// One game ends, as one that was in play does in a pause too.
    GameEnds,
}

const STEPS: [Step; 13] = [
    Step::Plain(Event::Start),
    Step::Plain(Event::Due),
    Step::Plain(Event::Pause),
    Step::Plain(Event::Resume),
    Step::Plain(Event::Cancel),
    Step::Plain(Event::Retry),
    Step::Plain(Event::Retime),
    Step::AddRound,
    Step::Disqualify(0),
    Step::Disqualify(2),
    Step::Reinstate(0),
    Step::Reinstate(2),
    Step::GameEnds,
];

/// Carries out tasks as the store does.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    state: TournamentState,
    schedule: Schedule,
    played: BTreeSet<u32>,
    queue: BTreeSet<u32>,
}

impl Model {
    fn new(format: TournamentFormat, entrants: usize, is_secret: bool) -> Model {
        let state =
            TournamentState { kind: Kind::Single, status: Status::Scheduled, has_started: false, is_secret };
        Model { state, schedule: Schedule::new(format, entrants, 1), played: [].into(), queue: [].into() }
    }

    fn on(&mut self, event: Event) -> Option<Option<Task>> {
        let task;
        (self.state, task) = self.state.next(event).ok()?;
        Some(task)
    }

    /// `None` if it is refused.
    fn after(&self, step: Step) -> Option<Model> {
        let mut next = self.clone();
        let event = match step {
            Step::GameEnds => {
                next.played.insert(next.queue.pop_first()?);
                return Some(next.saved(Cause::Play));
            }
            Step::Plain(event) => event,
            _ => Event::Reschedule,
        };
        let cause = match (next.on(event)?, step) {
            (Some(Task::Begin | Task::CheckQueue), _) => Cause::Play,
            (Some(Task::ChangeSchedule), Step::Disqualify(entrant)) => {
                next.schedule.disqualify(entrant).ok().and(Some(Cause::Disqualification))?
            }
            (Some(Task::ChangeSchedule), Step::Reinstate(entrant))
                if next.schedule.is_disqualified(entrant) =>
            {
                next.schedule.reinstate(entrant).ok().and(Some(Cause::Addition))?
            }
            (Some(Task::ChangeSchedule), Step::AddRound) => {
                next.schedule.add_rounds(1).ok().and(Some(Cause::Addition))?
            }
            (Some(Task::DropGames), _) => return Some(Model { queue: [].into(), ..next }),
            _ => return Some(next),
        };
        Some(next.saved(cause))
    }

    fn saved(mut self, cause: Cause) -> Model {
        self.fill_queue();
        if self.state.pairs_next_round(!self.queue.is_empty(), cause) {
            self.schedule.advance(&self.tally());
            self.fill_queue();
        }
        Model { state: self.state.after_games_changed(!self.queue.is_empty(), cause), ..self }
    }

    fn fill_queue(&mut self) {
        let scheduled = self.schedule.games(self.schedule.numbers_after(0)).map(|game| game.number);
        self.queue = scheduled.filter(|number| !self.played.contains(number)).collect();
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally::new();
        for &number in &self.played {
            tally.entry(self.schedule.game(number).entrants).or_default().add(GameResult::Black, false);
        }
        tally
    }

    /// Takes the step, and checks all that must hold of it.
    fn checked(&self, step: Step) -> Option<Model> {
        let next = self.after(step)?;
        let (before, after) = (self.state, next.state);
        let holds = |rule: &str, holds: bool| assert!(holds, "{rule}: {step:?} from {self:?} gave {next:?}");
        let is_resumed = step == Step::Plain(Event::Resume) || step == Step::Plain(Event::Start);

        holds("a cancelled one stays as it is", before.status != Status::Cancelled || next == *self);
        holds("a start is never undone", after.has_started >= before.has_started);
        holds("what was shown stays shown", after.shows_seed() >= before.shows_seed());
        holds("no seed is shown before the start", after.has_started || !after.shows_seed());
        holds("a running one has games to play", after.status != Status::Running || !next.queue.is_empty());
        let may_have_games = after.has_started && matches!(after.status, Status::Running | Status::Paused);
        holds("only one in play has a queue", may_have_games || next.queue.is_empty());
        if before.status == Status::Paused && !is_resumed && step != Step::Plain(Event::Cancel) {
            holds("a pause holds", after == before);
            let is_paired = next.schedule.game_count() > self.schedule.game_count();
            holds("nothing is paired in a pause", !is_paired || step == Step::AddRound);
        }
        if before.status == Status::Finished && after.status != Status::Finished {
            holds("only more games reopen it", matches!(step, Step::AddRound | Step::Reinstate(_)));
        }
        if let Step::Disqualify(entrant) = step {
            holds("a disqualification shows no secret", after.shows_games() == before.shows_games());
            if before.status == Status::Paused && !self.schedule.is_disqualified(entrant) {
                holds(
                    "in a pause it can be taken back",
                    next.after(Step::Reinstate(entrant)).as_ref() == Some(self),
                );
            }
        }
        if !matches!(step, Step::AddRound | Step::GameEnds) {
            holds("twice is once", next.after(step).is_none_or(|again| again == next));
        }
        Some(next)
    }

    fn assert_it_can_end(&self) {
        let mut last = self.clone();
        for step in [Step::Plain(Event::Resume), Step::Plain(Event::Due)] {
            last = last.after(step).unwrap_or(last);
        }
        while let Some(next) = last.after(Step::GameEnds) {
            last = next;
        }
        assert!(
            matches!(last.state.status, Status::Finished | Status::Cancelled),
            "{self:?} stops at {last:?}"
        );
    }
}

#[test]
fn every_order_of_up_to_nine_steps_keeps_the_rules() {
    for (format, entrants, is_secret) in
        FORMATS.into_iter().flat_map(|format| [(format, 3, true), (format, 4, false), (format, 4, true)])
    {
        // Orders that lead to the same state go on as one.
        let mut states = vec![Model::new(format, entrants, is_secret)];
        let mut seen = BTreeSet::new();
        for _ in 0..9 {
            let reached = states.iter().flat_map(|state| STEPS.map(|step| state.checked(step))).flatten();
            states = reached.filter(|state| seen.insert(format!("{state:?}"))).collect();
            states.iter().for_each(Model::assert_it_can_end);
        }
        for status in Status::ALL {
            assert!(seen.iter().any(|state| state.contains(&format!("{status:?}"))), "{format} {status:?}");
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn long_orders_in_larger_fields_keep_them_too(
        format in prop::sample::select(&FORMATS[..]),
        entrants in 3..8usize,
        is_secret: bool,
        steps in prop::collection::vec(prop_oneof![Just(Step::GameEnds), prop::sample::select(&STEPS[..])], 60),
    ) {
        let mut model = Model::new(format, entrants, is_secret);
        // Cancelling would end most orders early, and the short ones have it.
        for step in steps.into_iter().filter(|&step| step != Step::Plain(Event::Cancel)) {
            model = model.checked(step).unwrap_or(model);
        }
        model.assert_it_can_end();
    }
}

#[test]
fn a_nightly_one_only_starts_copies_and_a_placement_ends_only_when_the_ladder_says() {
    let nightly = TournamentState {
        kind: Kind::Nightly,
        status: Status::Scheduled,
        has_started: false,
        is_secret: false,
    };
    for event in [Event::Start, Event::Due] {
        assert_eq!(nightly.next(event), Ok((nightly, Some(Task::Begin))));
    }
    assert_eq!(nightly.next(Event::CannotStart), Ok((nightly, None)));
    let placement =
        TournamentState { kind: Kind::Placement, status: Status::Running, has_started: true, ..nightly };
    assert!(!placement.pairs_next_round(false, Cause::Play));
    assert_eq!(placement.after_games_changed(false, Cause::Play), placement);
    assert_eq!(placement.next(Event::EndPlacement).unwrap().0.status, Status::Finished);
}
