//! Dates and times of day as organizers write them, always with a zone.

use std::fmt;
use std::str::FromStr;

use chrono::{
    DateTime, Days, FixedOffset, LocalResult, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, TimeZone, Utc,
};
use chrono_tz::Tz;

const EXAMPLE: &str = r#""2027-01-15 18:00 Europe/Berlin" or "2027-01-15T18:00:00+01:00""#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Zone {
    Named(Tz),
    Fixed(FixedOffset),
}

impl Zone {
    fn read(text: &str) -> Result<Zone, String> {
        let offset = text.strip_prefix("UTC").filter(|rest| !rest.is_empty()).unwrap_or(text);
        let offset = match offset.len() {
            2 if offset.is_ascii() => format!("{}0{}:00", &offset[..1], &offset[1..]),
            3 => format!("{offset}:00"),
            _ => offset.into(),
        };
        match (text, Tz::from_str_insensitive(text), offset.parse()) {
            ("", ..) => Err("add the zone, such as UTC, Europe/Berlin or +01:00".into()),
            ("Z" | "z", ..) => Ok(Zone::Named(Tz::UTC)),
            (_, Ok(named), _) => Ok(Zone::Named(named)),
            (_, _, Ok(fixed)) if offset.len() <= 6 => Ok(Zone::Fixed(fixed)),
            _ => Err(format!("there is no zone `{text}`; write one such as UTC, Europe/Berlin or +01:00")),
        }
    }

    fn moment(self, local: NaiveDateTime) -> LocalResult<DateTime<Utc>> {
        match self {
            Zone::Named(zone) => zone.from_local_datetime(&local).map(|moment| moment.to_utc()),
            Zone::Fixed(zone) => zone.from_local_datetime(&local).map(|moment| moment.to_utc()),
        }
    }
}

/// A time of day in a zone: `02:00 Europe/Berlin`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeOfDay {
    time: NaiveTime,
    zone: Zone,
}

impl TimeOfDay {
    /// Once a day, also when the clocks change: an hour later if they skip it, and only the first of two.
    pub fn next_after(&self, moment: DateTime<Utc>) -> DateTime<Utc> {
        let days = (moment.date_naive() - Days::new(1)).iter_days().map(|day| day.and_time(self.time));
        let mut moments = days.filter_map(|local| {
            self.zone.moment(local).earliest().or(self.zone.moment(local + TimeDelta::hours(1)).earliest())
        });
        moments.find(|&next| next > moment).unwrap_or(DateTime::<Utc>::MAX_UTC)
    }

    /// The day that it is in this zone.
    pub fn day_of(&self, moment: DateTime<Utc>) -> NaiveDate {
        match self.zone {
            Zone::Named(zone) => moment.with_timezone(&zone).date_naive(),
            Zone::Fixed(zone) => moment.with_timezone(&zone).date_naive(),
        }
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(text: &str) -> Result<TimeOfDay, String> {
        let text = text.trim();
        let zone = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
        let clock = &text[..text.len() - zone.len()];
        let time =
            ["%H:%M", "%H:%M:%S%.f"].iter().find_map(|form| NaiveTime::parse_from_str(clock, form).ok());
        let time = time
            .ok_or(r#"write a time of day from 00:00 to 23:59 and a zone, such as "18:00 Europe/Berlin""#)?;
        Ok(TimeOfDay { time, zone: Zone::read(zone.trim())? })
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.time.to_string();
        let time = time.strip_suffix(":00").unwrap_or(&time);
        match self.zone {
            Zone::Named(zone) => write!(f, "{time} {zone}"),
            Zone::Fixed(zone) => write!(f, "{time} {zone}"),
        }
    }
}

pub(super) fn moment(text: &str) -> Result<DateTime<Utc>, String> {
    let unreadable =
        || format!("cannot read `{text}` as a date, a time and a zone; write one such as {EXAMPLE}");
    let (day, rest) = text.split_once([' ', 'T', 't']).ok_or_else(unreadable)?;
    let day = NaiveDate::parse_from_str(day, "%Y-%m-%d").ok().filter(|_| day.find('-') == Some(4));
    let (day, TimeOfDay { time, zone }) = (day.ok_or_else(unreadable)?, rest.parse()?);
    zone.moment(day.and_time(time)).single().ok_or_else(|| {
        format!("the clocks change at `{text}`, so it comes twice or never; write an offset such as +01:00 for the zone")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_zone_gives_the_same_moment() {
        let ways =
            ["18:00 europe/berlin", "18:00:00+01:00", "18:00 +0100", "18:00 UTC+1", "17:00Z", "17:00 UTC"];
        for way in ways {
            assert_eq!(
                moment(&format!("2027-01-15 {way}")).unwrap().to_rfc3339(),
                "2027-01-15T17:00:00+00:00",
                "{way}"
            );
        }
    }

    #[test]
    fn a_moment_that_is_not_one_moment_is_refused() {
        for (text, words) in [
            ("2027-01-15T18:00:00", "add the zone"),
            ("2027-01-15", "a date, a time and a zone"),
            ("15-01-27 18:00 UTC", "a date, a time and a zone"),
            ("2027-01-15 6:00 pm UTC", "there is no zone `pm UTC`"),
            ("2027-03-28 02:30 Europe/Berlin", "the clocks change"),
            ("2027-10-31 02:30 Europe/Berlin", "the clocks change"),
        ] {
            assert!(moment(text).unwrap_err().contains(words), "{text}");
        }
    }

    #[test]
    fn a_nightly_time_comes_once_on_each_day_of_a_year() {
        let nightly: TimeOfDay = "2:30 Europe/Berlin".parse().unwrap();
        assert_eq!(nightly.to_string().parse(), Ok(nightly));
        let mut last = moment("2027-01-01 02:30 Europe/Berlin").unwrap();
        for _ in 0..365 {
            let next = nightly.next_after(last);
            assert_eq!(nightly.day_of(next), nightly.day_of(last) + Days::new(1));
            last = next;
        }
        assert_eq!(last, moment("2028-01-01 01:30 UTC").unwrap());
    }
}
