//! When entries close, and when a tournament starts.

use chrono::{DateTime, Utc};

use crate::plan::{StartTime, TimeOfDay, Timetable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dates {
    /// For a nightly tournament, its next run.
    pub starts_at: Option<DateTime<Utc>>,
    pub deadline: Option<DateTime<Utc>>,
    pub nightly: Option<TimeOfDay>,
    /// Owners enter their bots.
    pub has_registration: bool,
    /// When it was last due.
    pub has_failed_to_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DueStart {
    /// Nobody gains by a late start, but a nightly one takes what is new.
    pub versions_as_of: DateTime<Utc>,
    /// What `starts_at` becomes.
    pub next_start: DateTime<Utc>,
}

impl Dates {
    /// One that could not start at its time, and has no deadline, goes on taking entries.
    pub fn closes_at(self) -> Option<DateTime<Utc>> {
        let is_fixed = self.has_registration && self.nightly.is_none() && !self.has_failed_to_start;
        self.deadline.or(self.starts_at.filter(|_| is_fixed))
    }

    /// Unless it has started or been cancelled.
    pub fn takes_entries(self, now: DateTime<Utc>) -> bool {
        self.has_registration && self.closes_at().is_none_or(|at| at > now)
    }

    pub fn due(self, now: DateTime<Utc>) -> Option<DueStart> {
        let at = self.starts_at.filter(|&at| at <= now)?;
        Some(match self.nightly {
            Some(time) => DueStart { versions_as_of: now, next_start: time.next_after(now) },
            None => DueStart { versions_as_of: at, next_start: at },
        })
    }

    /// A start that has passed is due now, or if nightly, the next night. Entries that have closed stay closed.
    pub fn postponed(self, now: DateTime<Utc>) -> Dates {
        let earliest = self.nightly.map_or(now, |time| time.next_after(now));
        Dates {
            starts_at: self.starts_at.map(|at| at.max(earliest)),
            deadline: self.deadline.or(self.closes_at().filter(|&at| at < earliest)),
            ..self
        }
    }

    /// What an amendment starts from. Entries that have closed stay closed.
    pub fn timetable(self, now: DateTime<Utc>) -> Timetable {
        Timetable {
            start: self
                .nightly
                .map(StartTime::Nightly)
                .or(self.starts_at.map(StartTime::At))
                .unwrap_or(StartTime::Manual),
            deadline: self.deadline.or(self.closes_at().filter(|&at| at <= now)),
            takes_entries: self.has_registration,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hour(hour: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(3600 * hour, 0).unwrap()
    }

    #[test]
    fn a_late_start_gives_nobody_more_time_unless_it_has_failed() {
        let contest = Dates { starts_at: Some(hour(2)), has_registration: true, ..Dates::default() };
        assert!(contest.takes_entries(hour(1)) && contest.due(hour(1)).is_none());
        assert_eq!(contest.due(hour(5)).unwrap().versions_as_of, hour(2));
        let resumed = contest.postponed(hour(5));
        assert_eq!((resumed.starts_at, resumed.closes_at()), (Some(hour(5)), Some(hour(2))));
        assert_eq!(contest.timetable(hour(5)).deadline, Some(hour(2)));
        assert!(Dates { has_failed_to_start: true, ..contest }.takes_entries(hour(5)));
    }

    #[test]
    fn a_nightly_one_takes_what_is_new_and_skips_the_nights_that_it_missed() {
        let nightly = Dates {
            starts_at: Some(hour(2)),
            nightly: Some("02:00 UTC".parse().unwrap()),
            ..Dates::default()
        };
        assert_eq!(nightly.due(hour(30)), Some(DueStart { versions_as_of: hour(30), next_start: hour(50) }));
        assert_eq!(nightly.postponed(hour(30)).starts_at, Some(hour(50)));
    }
}
