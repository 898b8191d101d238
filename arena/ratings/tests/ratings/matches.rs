//! Match statistics and the SPRT.

use arena_ratings::{Estimate, MatchStats, Sprt};

use crate::public_data;

/// Each row's counts and cells.
fn reference(name: &str) -> Option<Vec<(Vec<u64>, Vec<String>)>> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split('\t').map(String::from).collect();
        (cells[1].split(',').map(|count| count.parse().unwrap()).collect(), cells)
    };
    Some(String::from_utf8(public_data(name)?).unwrap().lines().skip(1).map(row).collect())
}

fn margin(estimate: Estimate) -> f64 {
    (estimate.high - estimate.low) / 2.0
}

#[test]
fn match_statistics_are_the_published_ones() {
    let Some(rows) = reference("ratings/elo-reference.tsv") else { return };
    assert_eq!(rows.len(), 6);
    for (counts, cells) in rows {
        let MatchStats { elo, normalized_elo, los } = MatchStats::of(&counts).unwrap();
        let ours = [elo.elo, margin(elo), normalized_elo.elo, margin(normalized_elo), 100.0 * los];
        for (ours, published) in ours.into_iter().zip(&cells[3..]).filter(|(_, cell)| *cell != "-") {
            assert!((ours - published.parse::<f64>().unwrap()).abs() < 0.006, "{ours} in {cells:?}");
        }
    }
}

#[test]
fn log_likelihood_ratios_are_the_published_ones() {
    let Some(rows) = reference("ratings/sprt-reference.tsv") else { return };
    let mut checked = 0;
    for (counts, cells) in rows {
        let Ok(model) = cells[2].parse() else { continue };
        let [elo0, elo1, alpha, beta, _, recomputed] =
            [3, 4, 5, 6, 7, 8].map(|cell| cells[cell].parse().unwrap());
        let llr = Sprt { elo0, elo1, alpha, beta, model }.llr(&counts);
        assert!((llr - recomputed).abs() < 0.001, "{llr} for {cells:?}");
        checked += 1;
    }
    assert_eq!(checked, 14);
}

#[test]
fn tiny_matches_have_finite_figures_with_wide_intervals() {
    let pairs = [[0, 0, 0, 0, 1], [1, 0, 0, 0, 0], [0, 0, 1, 0, 0]];
    let games = [[0, 0, 2], [2, 0, 0], [1, 0, 1], [0, 2, 0]];
    for counts in games.iter().map(|counts| &counts[..]).chain(pairs.iter().map(|counts| &counts[..])) {
        let stats = MatchStats::of(counts).unwrap();
        for estimate in [stats.elo, stats.normalized_elo] {
            assert!(estimate.low < 0.0 && estimate.high > 0.0, "{stats:?} for {counts:?}");
            assert!((200.0..800.0).contains(&margin(estimate)), "{stats:?} for {counts:?}");
        }
        assert!((0.1..0.9).contains(&stats.los), "{stats:?} for {counts:?}");
    }
    assert_eq!([MatchStats::of(&[0, 0, 0]), MatchStats::of(&[1, 2])], [None, None]);
}
