//! What an organizer may change after submitting: the name, the deadline, the start, and how a roster is joined.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::hosting::{self, RosterLinks, StartTime};
use super::times::moment;
use super::{PlanError, values};

/// Each is written as in a tournament file. What is left out stays as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Amendment {
    pub name: Option<String>,
    /// A time with its zone, or `none`. A start that was at the deadline moves with it.
    pub deadline: Option<String>,
    /// A time with its zone, or `manual`. For a nightly tournament, another `nightly` time.
    pub start: Option<String>,
    /// `personal` or `shared`.
    pub roster_links: Option<String>,
}

/// Of a tournament that has not started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timetable {
    pub start: StartTime,
    pub deadline: Option<DateTime<Utc>>,
    pub takes_entries: bool,
}

impl Amendment {
    pub fn name(&self) -> Result<Option<String>, PlanError> {
        read("name", &self.name, values::name)
    }

    pub fn roster_links(&self) -> Result<Option<RosterLinks>, PlanError> {
        read("roster-links", &self.roster_links, hosting::roster_links)
    }

    pub fn moves_a_time(&self) -> bool {
        self.deadline.is_some() || self.start.is_some()
    }

    pub fn timetable(&self, old: Timetable, now: DateTime<Utc>) -> Result<Timetable, PlanError> {
        let ahead = |at: DateTime<Utc>| match at > now {
            true => Ok(at),
            false => Err(format!("{at} has passed; give a later time, or check the zone")),
        };
        let deadline = read("deadline", &self.deadline, |text| match text {
            _ if !old.takes_entries => Err("this tournament takes no entries; change `start`".into()),
            _ if text.eq_ignore_ascii_case("none") => Ok(None),
            _ => moment(text).and_then(ahead).map(Some),
        })?;
        let start = read("start", &self.start, |text| match (old.start, hosting::start(text)?) {
            (StartTime::Nightly(_), start @ StartTime::Nightly(_)) => Ok(start),
            (StartTime::Nightly(_), _) | (_, StartTime::Nightly(_)) => {
                Err("a tournament cannot begin or cease to be nightly; submit another".into())
            }
            (_, StartTime::Now) => Err("to start it now, use `arena tournament start`".into()),
            (_, StartTime::At(at)) => ahead(at).map(StartTime::At),
            (_, StartTime::Manual) => Ok(StartTime::Manual),
        })?;
        let was_at_the_deadline = old.deadline.map(StartTime::At) == Some(old.start);
        let follows = deadline.flatten().filter(|_| was_at_the_deadline).map(StartTime::At);
        let (start, deadline) = (start.or(follows).unwrap_or(old.start), deadline.unwrap_or(old.deadline));
        match (start, deadline) {
            (StartTime::At(start), Some(deadline)) if deadline > start => {
                Err(PlanError(format!("`deadline`: {deadline} is after the start, {start}; change both")))
            }
            _ => Ok(Timetable { start, deadline, ..old }),
        }
    }
}

fn read<T>(
    key: &str,
    text: &Option<String>,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, PlanError> {
    let value = text.as_deref().map(str::trim).map(parse).transpose();
    value.map_err(|cause| PlanError(format!("`{key}`: {cause}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(day: u32) -> String {
        format!("2030-01-{day:02} 18:00 UTC")
    }

    fn amended(start: u32, [deadline, new_start]: [Option<&str>; 2]) -> Result<Timetable, String> {
        let at = |number| moment(&day(number)).unwrap();
        let old = Timetable { start: StartTime::At(at(start)), deadline: Some(at(10)), takes_entries: true };
        let [deadline, start] = [deadline, new_start].map(|text| text.map(str::to_owned));
        Amendment { deadline, start, ..Default::default() }.timetable(old, at(5)).map_err(|error| error.0)
    }

    #[test]
    fn a_start_at_the_deadline_moves_with_it_and_a_later_one_stays() {
        let start = |old, asked| amended(old, asked).unwrap().start;
        let at = |number| StartTime::At(moment(&day(number)).unwrap());
        let twelfth = day(12);
        assert_eq!(start(10, [Some(&twelfth), None]), at(12));
        assert_eq!(start(20, [Some(&twelfth), None]), at(20));
        assert_eq!(start(10, [Some("none"), None]), at(10));
        assert_eq!(start(10, [Some(&twelfth), Some("manual")]), StartTime::Manual);
    }

    #[test]
    fn a_timetable_that_cannot_be_kept_is_refused() {
        for (asked, words) in [
            ([Some(&*day(21)), None], "is after the start"),
            ([None, Some(&*day(9))], "is after the start"),
            ([Some(&*day(4)), None], "`deadline`: 2030-01-04 18:00:00 UTC has passed"),
            ([Some("2030-01-12 18:00"), None], "add the zone"),
            ([None, Some("nightly 02:00 UTC")], "begin or cease to be nightly"),
        ] {
            assert!(amended(20, asked).unwrap_err().contains(words), "{asked:?}");
        }
    }
}
