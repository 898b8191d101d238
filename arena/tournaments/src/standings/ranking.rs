//! The rows of a tournament's table, and their order.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::tie_breaks::{head_to_head_again, weigh_games, weigh_matches};
use crate::{Round, Schedule, Tally, TieBreakRules, TournamentFormat};

/// A row of the table. Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    pub name: String,
    /// From 1. Entrants that no tie-break parts share one. In an Elo table, it counts within the group.
    pub rank: usize,
    pub elo: f64,
    /// The bounds of a 95% interval.
    pub low: f64,
    pub high: f64,
    /// The likelihood, from 0 to 1, that it is stronger than the next row.
    pub los: Option<f64>,
    pub games: u64,
    pub points: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Its value in each of the table's `ranked_by`.
    pub scores: Vec<f64>,
    /// Its games are struck from the table.
    pub is_disqualified: bool,
    /// The place in the list of bots, from 0.
    pub entrant: usize,
    /// Ratings compare only within a group of entrants that games link.
    pub group: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[schema(as = Criterion)]
pub enum RankCriterion {
    /// From games.
    Points,
    /// From matches and byes. In a knockout, that is the number of rounds survived.
    MatchPoints,
    Elo,
    /// Points from the games among those who are level so far.
    HeadToHead,
    /// Of those whom head to head left level with it, how many it comes before when that is applied again to
    /// them alone. A table has this only if it parts somebody.
    HeadToHeadAgain,
    /// The sum of each opponent's score, times the points taken from that opponent.
    SonnebornBerger,
    /// The sum of the opponents' match points. A match that was not played counts as at most one's own.
    Buchholz,
    Wins,
}

impl RankCriterion {
    /// What ranks the entrants, and then each tie-break.
    fn of(format: TournamentFormat, rules: TieBreakRules) -> Vec<RankCriterion> {
        use RankCriterion::*;
        match format {
            TournamentFormat::RoundRobin if rules == TieBreakRules::Simple => {
                vec![Points, HeadToHead, SonnebornBerger, Wins]
            }
            TournamentFormat::RoundRobin => vec![Points, HeadToHead, HeadToHeadAgain, SonnebornBerger, Wins],
            TournamentFormat::Swiss { .. } => vec![MatchPoints, Buchholz, SonnebornBerger, Points],
            TournamentFormat::Knockout { .. } => vec![MatchPoints],
            TournamentFormat::Sprt(_) => vec![Points],
            // Here the entrants play different opponents and numbers of games, so points do not compare.
            TournamentFormat::Gauntlet { .. } | TournamentFormat::Ladder => vec![Elo],
        }
    }
}

impl fmt::Display for RankCriterion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            RankCriterion::Points => "Points",
            RankCriterion::MatchPoints => "Match points",
            RankCriterion::Elo => "Elo",
            RankCriterion::HeadToHead => "Head to head",
            RankCriterion::HeadToHeadAgain => "Head to head again",
            RankCriterion::SonnebornBerger => "Sonneborn-Berger",
            RankCriterion::Buchholz => "Buchholz",
            RankCriterion::Wins => "Wins",
        })
    }
}

/// Fills in `scores` and `rank` of rows that are in the entrants' order, and sorts them. Returns what the scores
/// are of.
pub(super) fn rank(
    rows: &mut [Standing],
    schedule: &Schedule,
    tally: &Tally,
    rounds: &[Round],
) -> Vec<RankCriterion> {
    let (match_points, rules) = (Round::match_points(rounds, rows.len()), schedule.tie_breaks());
    let mut ranked_by = Vec::new();
    for criterion in RankCriterion::of(schedule.format(), rules) {
        let each = |value: fn(&Standing) -> f64| rows.iter().map(value).collect();
        let values: Vec<f64> = match criterion {
            RankCriterion::Points => each(|row| row.points),
            RankCriterion::Elo => each(|row| row.elo),
            RankCriterion::Wins => each(|row| row.wins as f64),
            RankCriterion::MatchPoints => match_points.clone(),
            RankCriterion::HeadToHead => {
                weigh_games(rows.len(), tally, |own, other| f64::from(rows[own].scores == rows[other].scores))
            }
            RankCriterion::HeadToHeadAgain => head_to_head_again(rows.len(), tally, level_groups(rows)),
            RankCriterion::SonnebornBerger if rounds.is_empty() => {
                weigh_games(rows.len(), tally, |_, other| rows[other].points)
            }
            RankCriterion::SonnebornBerger => weigh_matches(rules, rounds, &match_points, |taken| taken),
            RankCriterion::Buchholz => weigh_matches(rules, rounds, &match_points, |_| 1.0),
        };
        if criterion == RankCriterion::HeadToHeadAgain && values.iter().all(|&passed| passed == 0.0) {
            continue;
        }
        ranked_by.push(criterion);
        for (row, value) in rows.iter_mut().zip(values) {
            row.scores.push(if row.is_disqualified { 0.0 } else { value });
        }
    }
    rows.sort_by(|a, b| by_merit(a, b).then(b.elo.total_cmp(&a.elo)));
    for place in 0..rows.len() {
        let is_shared = place > 0 && by_merit(&rows[place - 1], &rows[place]).is_eq();
        rows[place].rank = if is_shared { rows[place - 1].rank } else { place + 1 };
    }
    ranked_by
}

fn by_merit(a: &Standing, b: &Standing) -> Ordering {
    a.is_disqualified.cmp(&b.is_disqualified).then(b.scores.partial_cmp(&a.scores).unwrap_or(Ordering::Equal))
}

/// The entrants that are level so far.
fn level_groups(rows: &[Standing]) -> Vec<Vec<usize>> {
    let mut sorted: Vec<_> = rows.iter().collect();
    sorted.sort_by(|a, b| by_merit(a, b));
    let groups = sorted.chunk_by(|a, b| by_merit(a, b).is_eq()).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|row| row.entrant).collect()).collect()
}
