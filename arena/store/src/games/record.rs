//! A stored game as the record that files hold.

use arena_records::{PlayerClock, Record, about};
use arena_referee::{ClockKind, TimeControl};

use crate::{StoredGame, TableGameDetails, TournamentGame, Venue};

impl StoredGame {
    pub fn record(&self) -> Record {
        let [black, white] = self.names.clone();
        let mut record = Record {
            black,
            white,
            transcript: self.transcript.clone(),
            result: self.verdict.map(|verdict| verdict.result),
            ending: self.verdict.map(|verdict| verdict.ending),
            reason: self.reason.clone(),
            ..Record::new(self.variant())
        };
        record.about.extend(self.finished_at.map(|at| (about::DATE.into(), at.date_naive().to_string())));
        match &self.venue {
            Venue::Tournament(TournamentGame { tournament_name, conditions, .. }) => {
                record.about.insert(about::EVENT.into(), tournament_name.clone());
                record.about.insert(about::ROUND.into(), self.number.to_string());
                (record.clock, record.move_limit) = (Some(conditions.clock), conditions.move_limit);
                record.clocks = Some([conditions.time.into(); 2]);
            }
            Venue::Table(game) => add_table(game, &mut record),
        }
        record
    }
}

fn add_table(game: &TableGameDetails, record: &mut Record) {
    let controls = game.is_person.map(|is_person| match game.provenance.filter(|_| !is_person) {
        Some(bot) => bot.conditions.time,
        None => TimeControl { move_time: None, bank: game.settings.time },
    });
    let clocks = [0, 1].map(|side| PlayerClock { control: controls[side], left: game.time_left[side] });
    record.clocks = (controls != [TimeControl::default(); 2]).then_some(clocks);
    (record.clock, record.start) = (game.settings.time.map(|_| ClockKind::Real), game.start.clone());
    let ratings =
        [about::BLACK_RATING, about::WHITE_RATING].into_iter().zip(game.ratings.into_iter().flatten());
    record.about.extend(ratings.map(|(key, [before, _])| (key.into(), before.to_string())));
}
