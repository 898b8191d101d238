//! Match statistics and the SPRT.

use arena_ratings::{Estimate, MatchStats, Sprt, SprtModel};
use proptest::prelude::*;

use crate::simulation::{Dice, Play};

/// Each row's counts and cells.
fn reference(name: &str) -> Option<Vec<(Vec<u64>, Vec<String>)>> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split('\t').map(String::from).collect();
        (cells[1].split(',').map(|count| count.parse().unwrap()).collect(), cells)
    };
    Some(String::from_utf8(arena_test_data::read(name)?).unwrap().lines().skip(1).map(row).collect())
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

/// The figures come from a search over the variance, with the mean and variance held as two constraints.
#[test]
fn a_normalized_ratio_is_right_when_nearly_all_pairs_are_alike() {
    let sprt = Sprt { elo0: -100.0, elo1: 200.0, alpha: 0.05, beta: 0.05, model: SprtModel::Normalized };
    for (counts, llr) in
        [([0, 0, 100, 1, 0], -29.883), ([0, 0, 1, 200, 0], 134.114), ([0, 0, 9, 0, 0], -3.196)]
    {
        assert!((sprt.llr(&counts) - llr).abs() < 0.005, "{} for {counts:?}", sprt.llr(&counts));
    }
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

/// Percentages of tests that accept H1 when H0 is true and H0 when H1 is, and the fewest pairs of any.
fn error_rates(sprt: Sprt, play: Play) -> ([f64; 2], u64) {
    let (mut dice, mut fewest, runs) = (Dice::new(), u64::MAX, 1000);
    let rates = [(sprt.elo0, true), (sprt.elo1, false)].map(|(elo, wrong)| {
        let chances = pair_chances(sprt.model, elo, play);
        let mut is_wrong = || {
            let mut counts = [0; 5];
            loop {
                counts[dice.pick(&chances)] += 1;
                if let Some(decision) = sprt.decision(&counts) {
                    fewest = fewest.min(counts.iter().sum());
                    return decision == wrong;
                }
            }
        };
        100.0 * (0..runs).filter(|_| is_wrong()).count() as f64 / f64::from(runs)
    });
    (rates, fewest)
}

/// The chances of each score of a pair, for a player that is `elo` ahead in the model's sense.
fn pair_chances(model: SprtModel, elo: f64, play: Play) -> [f64; 5] {
    let (mut gaps, mut counts) = ([-600.0_f64, 600.0], [0; 5]);
    for _ in 0..14 {
        let (gap, mut dice) = (gaps[0].midpoint(gaps[1]), Dice::new());
        counts = [0; 5];
        for _ in 0..20_000 {
            let [as_black, as_white] = play.pair(gap, &mut dice);
            counts[2 - as_black + as_white] += 1;
        }
        let stats = MatchStats::of(&counts).unwrap();
        let reached = if model == SprtModel::Logistic { stats.elo } else { stats.normalized_elo };
        gaps[usize::from(reached.elo > elo)] = gap;
    }
    counts.map(|count| count as f64 / 20_000.0)
}

#[test]
fn the_sprt_keeps_its_error_rates_even_with_wide_bounds() {
    let plays = [Play::default(), Play { advantage: 100.0, draws: 0.5, biased: 0.8 }];
    for model in [SprtModel::Logistic, SprtModel::Normalized] {
        for ([elo0, elo1], play) in [[0.0, 50.0], [-50.0, 50.0], [0.0, 200.0]]
            .into_iter()
            .flat_map(|elos| plays.map(|play| (elos, play)))
        {
            let (rates, fewest) = error_rates(Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }, play);
            println!("{model} [{elo0}, {elo1}], draws {}: {rates:?}, at least {fewest} pairs", play.draws);
            // 6.5 is two standard errors above 5.
            assert!(
                rates.iter().all(|rate| *rate < 6.5) && fewest >= 3,
                "{model} {elo1}: {rates:?} {fewest}"
            );
        }
    }
}

fn counts() -> impl Strategy<Value = Vec<u64>> {
    let count = || prop_oneof![4 => Just(0), 3 => 0..10u64, 2 => 0..1_000_000u64];
    prop_oneof![proptest::collection::vec(count(), 3), proptest::collection::vec(count(), 5)]
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn the_other_player_sees_the_mirrored_test(
        counts in counts(), elo0 in -200.0..200.0, width in 1.0..200.0, is_logistic: bool,
    ) {
        let model = if is_logistic { SprtModel::Logistic } else { SprtModel::Normalized };
        let sprt = Sprt { elo0, elo1: elo0 + width, alpha: 0.05, beta: 0.05, model };
        let mirror = Sprt { elo0: -sprt.elo1, elo1: -elo0, ..sprt };
        let reversed: Vec<_> = counts.iter().rev().copied().collect();
        let (llr, mirrored) = (sprt.llr(&counts), mirror.llr(&reversed));
        prop_assert!((llr + mirrored).abs() < 1e-3 * (1.0 + llr.abs()), "{} and {}", llr, mirrored);
        prop_assert_eq!(llr == 0.0, counts.iter().all(|&count| count == 0));
    }

    #[test]
    fn a_win_never_lowers_the_logistic_ratio(mut counts in counts(), elo0 in -50.0..50.0, width in 1.0..100.0) {
        let sprt = Sprt { elo0, elo1: elo0 + width, alpha: 0.05, beta: 0.05, model: SprtModel::Logistic };
        let before = sprt.llr(&counts);
        *counts.last_mut().unwrap() += 1;
        prop_assert!(sprt.llr(&counts) > before - 1e-3, "{} after {}", sprt.llr(&counts), before);
    }

    #[test]
    fn any_match_has_finite_figures_within_their_bounds(counts in counts()) {
        if let Some(stats) = MatchStats::of(&counts) {
            for Estimate { elo, low, high } in [stats.elo, stats.normalized_elo] {
                prop_assert!(low < elo && elo < high && (high - low).is_finite(), "{:?}", stats);
            }
        }
    }
}
