#![allow(clippy::unwrap_used)]

use std::io::Write;
use std::path::PathBuf;

use arena_ratings::{DEFAULT_PRIOR, MEAN_ELO, Rating, Results};
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};

type Score = (usize, usize, [u64; 3]);

fn fit(players: usize, scores: &[Score]) -> Vec<Rating> {
    let mut results = Results::new(players);
    scores.iter().for_each(|&(player, opponent, score)| results.add(player, opponent, score));
    results.fit(DEFAULT_PRIOR)
}

#[test]
fn a_match_has_the_closed_form_rating_and_interval() {
    // With the prior's two draws, 20-0 is 21 points from 22 games.
    let winner = fit(2, &[(0, 1, [20, 0, 0])])[0];
    let gap_error = (22.0 / 21.0_f64).sqrt() * 400.0 / std::f64::consts::LN_10;
    assert!((winner.elo - MEAN_ELO - 200.0 * 21.0_f64.log10()).abs() < 1e-6);
    assert!((winner.high - winner.elo - 1.96 * gap_error / 2.0).abs() < 0.01);
}

#[test]
fn tiny_matches_give_finite_ratings_with_wide_intervals() {
    for score in [[2, 0, 0], [0, 0, 2], [1, 0, 1], [0, 2, 0], [0, 0, 0]] {
        for rating in fit(2, &[(0, 1, score)]) {
            assert!(
                rating.elo.is_finite() && (300.0..=2000.0).contains(&(rating.high - rating.low)),
                "{score:?}"
            );
        }
    }
}

#[test]
fn a_winless_player_leaves_the_rest_in_order() {
    let ratings =
        fit(4, &[(0, 1, [7, 0, 3]), (1, 2, [7, 0, 3]), (0, 3, [1_000_000, 0, 0]), (2, 3, [500, 0, 0])]);
    assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo) && ratings[3].low.is_finite(), "{ratings:?}");
}

#[test]
fn players_who_never_met_are_in_different_groups() {
    let ratings = fit(5, &[(0, 2, [3, 0, 1]), (3, 1, [1, 0, 1])]);
    assert_eq!(ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 0, 1, 2]);
    assert!((ratings[0].elo + ratings[2].elo - 2.0 * MEAN_ELO).abs() < 1e-6);
}

#[test]
fn intervals_cover_planted_ratings_on_an_uneven_schedule() {
    let planted = [1800.0, 1650.0, 1500.0, 1450.0, 1350.0, 1250.0];
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]);
    let mut covered = 0;
    for _ in 0..500 {
        let mut scores = Vec::new();
        for (player, opponent, games) in
            [(0, 1, 60), (0, 2, 20), (1, 2, 40), (2, 3, 100), (2, 4, 30), (3, 5, 50), (4, 5, 20)]
        {
            let chance = 1.0 / (1.0 + 10_f64.powf((planted[opponent] - planted[player]) / 400.0));
            let wins = (0..games).filter(|_| f64::from(rng.next_u32()) < chance * f64::from(u32::MAX)).count()
                as u64;
            scores.push((player, opponent, [wins, 0, games - wins]));
        }
        covered += fit(6, &scores)
            .iter()
            .zip(planted)
            .filter(|(rating, elo)| (rating.low..rating.high).contains(elo))
            .count();
    }
    assert!((2790..=2910).contains(&covered), "{covered} of 3000 is not 93 to 97%");
}

/// This league has no draws, so BayesElo's model is ours with a prior of 2.
#[test]
fn a_gomocup_league_gets_its_published_ratings() {
    let folder = PathBuf::from(std::env::var_os("ARENA_TEST_DATA").unwrap_or_default())
        .join("ratings/gomocup2021-freestyle1");
    let Ok(games) = std::fs::read_to_string(folder.join("result.pgn")) else {
        return writeln!(std::io::stderr(), "SKIPPED: the Gomocup league is not in ARENA_TEST_DATA").unwrap();
    };
    let number = |name: &str| name.split('#').next().unwrap().parse::<usize>().unwrap();
    let tags: Vec<_> = games.split('"').skip(1).step_by(2).collect();
    let mut results = Results::new(12);
    for [first, second, result] in tags.as_chunks().0 {
        results.add(number(first), number(second), if *result == "1-0" { [1, 0, 0] } else { [0, 0, 1] });
    }
    let ratings = results.fit(2.0);
    let published = std::fs::read_to_string(folder.join("ratings.txt")).unwrap();
    let rows: Vec<Vec<_>> = published.lines().skip(1).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let ours = ratings[number(row[1])].elo - MEAN_ELO + 1600.0;
        assert!((ours - row[2].parse::<f64>().unwrap()).abs() < 1.0, "{ours} for {row:?}");
    }
}

fn scores() -> impl Strategy<Value = Vec<Score>> {
    let count = || prop_oneof![3 => Just(0), 3 => 0..10u64, 1 => 0..1_000_000u64];
    proptest::collection::vec((0..8usize, 0..8usize, [count(), count(), count()]), 0..20)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_results_give_one_finite_table_in_any_order(
        (scores, shuffled) in scores().prop_flat_map(|scores| (Just(scores.clone()), Just(scores).prop_shuffle())),
    ) {
        let ratings = fit(8, &scores);
        prop_assert_eq!(&ratings, &fit(8, &shuffled));
        prop_assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high), "{:?}", ratings);
        let renumbered: Vec<_> = scores.iter().map(|&(player, opponent, score)| (7 - player, 7 - opponent, score)).collect();
        prop_assert!(ratings.iter().zip(fit(8, &renumbered).iter().rev()).all(|(a, b)| (a.elo - b.elo).abs() < 0.01));
    }
}
