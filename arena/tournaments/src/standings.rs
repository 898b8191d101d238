//! From totals to a table.

use std::collections::BTreeMap;

use arena_ratings::{DEFAULT_PRIOR, Results};
use arena_referee::GameResult;
use serde::{Deserialize, Serialize};

const WIDEST_CROSS_TABLE: usize = 100;

/// The games with one entrant as Black and one as White, counted as Black's wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PairTotals {
    pub all: [u64; 3],
    /// Without the games that repeated an earlier one move for move, which are no new evidence.
    pub distinct: [u64; 3],
}

impl PairTotals {
    pub fn add(&mut self, result: GameResult, is_repeat: bool) {
        let column = match result {
            GameResult::Black => 0,
            GameResult::Draw => 1,
            GameResult::White => 2,
        };
        self.all[column] += 1;
        self.distinct[column] += u64::from(!is_repeat);
    }
}

/// Totals by Black's and White's entrant number.
pub type Tally = BTreeMap<[usize; 2], PairTotals>;

/// A row of the table. Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub name: String,
    pub elo: f64,
    pub low: f64,
    pub high: f64,
    pub games: u64,
    pub points: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The place in the list of bots, from 0.
    pub entrant: usize,
    /// Ratings compare only within a group of entrants that games link.
    pub group: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// By points, then by rating.
    pub standings: Vec<Standing>,
    /// How many games Black won, were drawn, and White won.
    pub results_by_color: [u64; 3],
    /// How many games repeated an earlier one move for move.
    pub repeats: u64,
    pub warnings: Vec<String>,
}

impl Standings {
    pub fn new(names: &[String], tally: &Tally) -> Standings {
        let mut evidence = Results::new(names.len());
        let mut scores = vec![[0; 3]; names.len()];
        let mut results_by_color = [0; 3];
        let mut repeats = 0;
        for (&[black, white], totals) in tally {
            evidence.add(black, white, totals.distinct);
            for column in 0..3 {
                scores[black][column] += totals.all[column];
                scores[white][2 - column] += totals.all[column];
                results_by_color[column] += totals.all[column];
                repeats += totals.all[column] - totals.distinct[column];
            }
        }
        let tenths = |elo: f64| (elo * 10.0).round() / 10.0;
        let rows = evidence.fit(DEFAULT_PRIOR).into_iter().zip(scores).enumerate().map(
            |(entrant, (rating, score))| {
                let [wins, draws, losses] = score;
                Standing {
                    name: names[entrant].clone(),
                    elo: tenths(rating.elo),
                    low: tenths(rating.low),
                    high: tenths(rating.high),
                    games: wins + draws + losses,
                    points: points(score),
                    wins,
                    draws,
                    losses,
                    entrant,
                    group: rating.group,
                }
            },
        );
        let mut standings: Vec<_> = rows.collect();
        standings.sort_by(|a, b| b.points.total_cmp(&a.points).then(b.elo.total_cmp(&a.elo)));
        let repeated = (repeats > 0).then(|| {
            format!("{repeats} of the games repeated an earlier one move for move. They count as points, but not as evidence for the ratings.")
        });
        Standings { standings, results_by_color, repeats, warnings: repeated.into_iter().collect() }
    }

    /// With the plan's warnings before its own.
    pub fn with_warnings(self, earlier: &[String]) -> Standings {
        Standings { warnings: [earlier, &self.warnings].concat(), ..self }
    }

    /// The cross table, unless it is too wide to read.
    pub fn readable_cross_table(&self, tally: &Tally) -> Option<Vec<Vec<[u64; 3]>>> {
        (self.standings.len() <= WIDEST_CROSS_TABLE).then(|| self.cross_table(tally))
    }

    /// For each row and each column of the table, the row's wins, draws and losses against the column.
    pub fn cross_table(&self, tally: &Tally) -> Vec<Vec<[u64; 3]>> {
        let against = |row: &Standing, column: &Standing| {
            let [as_black, as_white] = [[row.entrant, column.entrant], [column.entrant, row.entrant]]
                .map(|pair| tally.get(&pair).map_or([0; 3], |totals| totals.all));
            [0, 1, 2].map(|result| as_black[result] + as_white[2 - result])
        };
        self.standings
            .iter()
            .map(|row| self.standings.iter().map(|column| against(row, column)).collect())
            .collect()
    }
}

/// One for a win and a half for a draw.
pub fn points([wins, draws, _]: [u64; 3]) -> f64 {
    wins as f64 + draws as f64 / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn black_always_wins(pairs: usize, are_copies: bool) -> (Standings, Tally) {
        let mut tally = Tally::new();
        for round in 0..pairs {
            for pair in [[0, 1], [1, 0]] {
                tally.entry(pair).or_default().add(GameResult::Black, are_copies && round > 0);
            }
        }
        (Standings::new(&["a".into(), "b".into()], &tally), tally)
    }

    #[test]
    fn if_black_always_wins_ratings_are_equal_and_the_split_shows_it() {
        let (table, tally) = black_always_wins(10, false);
        assert_eq!((table.standings[0].elo, table.standings[1].elo), (1500.0, 1500.0));
        assert_eq!((table.results_by_color, table.cross_table(&tally)[0][1]), ([20, 0, 0], [10, 0, 10]));
    }

    #[test]
    fn copies_of_a_pair_give_the_interval_of_one_pair_and_a_warning() {
        let ((one, _), (copies, _)) = (black_always_wins(1, true), black_always_wins(100, true));
        assert_eq!((copies.standings[0].high, copies.standings[0].points), (one.standings[0].high, 100.0));
        assert!(one.warnings.is_empty() && copies.warnings[0].starts_with("198 of the games repeated"));
    }
}
