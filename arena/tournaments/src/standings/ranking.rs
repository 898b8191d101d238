//! The order of a tournament's table, and its tie-breaks, which follow FIDE's definitions (C.07).

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Standing, Tally, points};
use crate::{Decider, Format, Round};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Criterion {
    /// From games.
    Points,
    /// From matches and byes. In a knockout, that is the number of rounds survived.
    MatchPoints,
    Elo,
    /// Points from the games among those who are level so far.
    HeadToHead,
    /// The sum of each opponent's score, times the points taken from that opponent.
    SonnebornBerger,
    /// The sum of the opponents' match points. A bye counts as an opponent with one's own.
    Buchholz,
    Wins,
}

impl Criterion {
    /// What ranks the entrants, and then each tie-break.
    pub fn of(format: Format) -> Vec<Criterion> {
        use Criterion::*;
        match format {
            Format::RoundRobin => vec![Points, HeadToHead, SonnebornBerger, Wins],
            Format::Swiss { .. } => vec![MatchPoints, Buchholz, SonnebornBerger, Points],
            Format::Knockout { .. } => vec![MatchPoints],
            Format::Sprt(_) => vec![Points],
            // Here the entrants play different opponents and numbers of games, so points do not compare.
            Format::Gauntlet { .. } | Format::Ladder => vec![Elo],
        }
    }
}

impl fmt::Display for Criterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Criterion::Points => "Points",
            Criterion::MatchPoints => "Match points",
            Criterion::Elo => "Elo",
            Criterion::HeadToHead => "Head to head",
            Criterion::SonnebornBerger => "Sonneborn-Berger",
            Criterion::Buchholz => "Buchholz",
            Criterion::Wins => "Wins",
        })
    }
}

/// Fills in `scores` and `rank` of rows that are in the entrants' order, and sorts them.
pub(super) fn rank(rows: &mut [Standing], criteria: &[Criterion], tally: &Tally, rounds: &[Round]) {
    let match_points = Round::match_points(rounds, rows.len());
    for criterion in criteria {
        let each = |value: fn(&Standing) -> f64| rows.iter().map(value).collect();
        let values: Vec<f64> = match criterion {
            Criterion::Points => each(|row| row.points),
            Criterion::Elo => each(|row| row.elo),
            Criterion::Wins => each(|row| row.wins as f64),
            Criterion::MatchPoints => match_points.clone(),
            Criterion::HeadToHead => {
                weigh_games(rows.len(), tally, |own, other| f64::from(rows[own].scores == rows[other].scores))
            }
            Criterion::SonnebornBerger if rounds.is_empty() => {
                weigh_games(rows.len(), tally, |_, other| rows[other].points)
            }
            Criterion::SonnebornBerger => weigh_matches(rounds, &match_points, |taken| taken),
            Criterion::Buchholz => weigh_matches(rounds, &match_points, |_| 1.0),
        };
        for (row, value) in rows.iter_mut().zip(values) {
            row.scores.push(if row.is_disqualified { 0.0 } else { value });
        }
    }
    let by_merit = |a: &Standing, b: &Standing| {
        a.is_disqualified
            .cmp(&b.is_disqualified)
            .then(b.scores.partial_cmp(&a.scores).unwrap_or(Ordering::Equal))
    };
    rows.sort_by(|a, b| by_merit(a, b).then(b.elo.total_cmp(&a.elo)));
    for place in 0..rows.len() {
        let is_shared = place > 0 && by_merit(&rows[place - 1], &rows[place]).is_eq();
        rows[place].rank = if is_shared { rows[place - 1].rank } else { place + 1 };
    }
}

/// For each entrant, the sum of the points that it took from each opponent, times a weight.
fn weigh_games(entrants: usize, tally: &Tally, weight: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; entrants];
    for (&[black, white], totals) in tally {
        let [wins, draws, losses] = totals.results();
        sums[black] += points([wins, draws, losses]) * weight(black, white);
        sums[white] += points([losses, draws, wins]) * weight(white, black);
    }
    sums
}

/// For each entrant, the sum of its opponents' match points, each times a weight of what it took from them.
fn weigh_matches(rounds: &[Round], match_points: &[f64], weight: fn(f64) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; match_points.len()];
    for tie in rounds.iter().flat_map(|round| &round.matches).filter(|tie| tie.decided_by.is_some()) {
        let [first, second] = tie.entrants;
        for (own, other) in [(first, second), (second, first)] {
            let Some(own) = own else { continue };
            let met = other.filter(|_| tie.decided_by == Some(Decider::Games));
            sums[own] += weight(tie.match_points(own)) * match_points[met.unwrap_or(own)];
        }
    }
    sums
}
