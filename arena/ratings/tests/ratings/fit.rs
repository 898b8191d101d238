//! The fit, on results whose ratings are known.

use arena_ratings::{Anchor, Fit, MEAN_ELO, PairwiseResults, Rating, RatingModel};
use proptest::prelude::*;

use crate::simulation::expected;

/// Black, White, and Black's wins, draws and losses.
type Score = (usize, usize, [u64; 3]);

const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;

fn results(players: usize, scores: &[Score]) -> PairwiseResults {
    let mut results = PairwiseResults::new(players);
    scores.iter().for_each(|&(black, white, score)| results.add(black, white, score));
    results
}

fn fit(players: usize, scores: &[Score]) -> Fit {
    RatingModel::default().fit(&results(players, scores))
}

/// Each score is the first player's with either colour.
fn with_both_colors(scores: &[Score]) -> Vec<Score> {
    let both = |&(one, other, [wins, draws, losses]): &Score| {
        [(one, other, [wins, draws, losses]), (other, one, [losses, draws, wins])]
    };
    scores.iter().flat_map(both).collect()
}

fn margin(rating: Rating) -> f64 {
    rating.high - rating.elo
}

#[test]
fn a_match_has_the_closed_form_rating_and_interval() {
    // With the prior's two draws, 20-0 is 21 points from 22 games.
    let winner = fit(2, &with_both_colors(&[(0, 1, [10, 0, 0])])).ratings[0];
    let gap_error = (22.0 / 21.0_f64).sqrt() * ELO_PER_LOG_ODDS;
    assert!((winner.elo - MEAN_ELO - 200.0 * 21.0_f64.log10()).abs() < 1e-4);
    assert!((margin(winner) - 1.96 * gap_error / 2.0).abs() < 0.01);
}

#[test]
fn a_long_match_has_the_interval_and_superiority_of_its_pairs() {
    let pairs = [[4000, 300, 500], [200, 1500, 250], [450, 240, 2560]];
    let mut results = PairwiseResults::new(2);
    results.add(1, 0, pairs.map(|row| row.iter().sum()));
    results.add(0, 1, [0, 1, 2].map(|column| pairs.iter().map(|row| row[column]).sum()));
    results.add_pairs(1, 0, pairs);
    let model = RatingModel::default().with_anchor(Some(Anchor { player: 0, elo: 0.0 }));
    let fit = model.fit(&results);
    let stats = arena_ratings::MatchStats::of(&[450, 440, 8060, 550, 500]).unwrap();
    assert!(
        (margin(fit.ratings[1]) / (stats.elo.high - stats.elo.elo) - 1.0).abs() < 0.04,
        "{:?}",
        fit.ratings
    );
    assert!((fit.superiority(1, 0).unwrap() - stats.los).abs() < 0.001);
    assert_eq!(fit.ratings[0], Rating { elo: 0.0, low: 0.0, high: 0.0, group: 0 });
}

#[test]
fn tiny_matches_give_finite_ratings_with_wide_intervals() {
    for (one, other) in (0..9).map(|cell| (cell / 3, cell % 3)) {
        let game = |result| std::array::from_fn(|index| u64::from(index == result));
        let mut results = results(2, &[(0, 1, game(one)), (1, 0, game(other))]);
        let mut pair = [[0; 3]; 3];
        pair[one][other] = 1;
        results.add_pairs(0, 1, pair);
        let fit = RatingModel::default().fit(&results);
        assert!((130.0..300.0).contains(&margin(fit.ratings[0])), "{pair:?}: {:?}", fit.ratings);
        assert!((0.1..0.9).contains(&fit.superiority(0, 1).unwrap()), "{pair:?}");
    }
}

#[test]
fn pairs_beyond_the_distinct_games_are_scaled_down() {
    let [few, many] = [1, 100].map(|copies| {
        let mut results = results(2, &[(0, 1, [6, 0, 4]), (1, 0, [6, 0, 4])]);
        results.add_pairs(0, 1, [[5 * copies, 0, copies], [0; 3], [copies, 0, 3 * copies]]);
        margin(RatingModel::default().fit(&results).ratings[0])
    });
    assert!((few - many).abs() < 1e-9, "{few} and {many}");
}

#[test]
fn if_black_always_wins_the_ratings_are_equal_and_stay_uncertain() {
    let fit = fit(3, &[(0, 1, [500, 0, 0]), (1, 0, [500, 0, 0]), (1, 2, [20, 0, 0]), (2, 1, [20, 0, 0])]);
    assert!(fit.ratings.iter().all(|&rating| (rating.elo - MEAN_ELO).abs() < 1e-6 && margin(rating) > 100.0));
    assert!(fit.advantage.is_some_and(|advantage| advantage.low > 500.0 && advantage.high < 2000.0));
}

#[test]
fn a_player_who_only_had_black_is_not_known_to_be_stronger() {
    let fit = fit(2, &[(0, 1, [700, 0, 300])]);
    assert!(fit.ratings[0].low < MEAN_ELO && fit.advantage.unwrap().low < 0.0, "{:?}", fit.ratings);
}

#[test]
fn a_winless_player_leaves_the_rest_in_order() {
    let scores = [(0, 1, [7, 0, 3]), (1, 2, [7, 0, 3]), (0, 3, [1_000_000, 0, 0]), (2, 3, [500, 0, 0])];
    let ratings = fit(4, &with_both_colors(&scores)).ratings;
    assert!(ratings.is_sorted_by(|a, b| a.elo > b.elo) && ratings[3].low.is_finite(), "{ratings:?}");
}

#[test]
fn players_who_never_met_are_in_different_groups() {
    let results = results(5, &[(0, 2, [3, 0, 1]), (3, 1, [1, 0, 1])]);
    let fit = RatingModel::default().with_anchor(Some(Anchor { player: 3, elo: 2000.0 })).fit(&results);
    assert_eq!(fit.ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 0, 1, 2]);
    assert!((fit.ratings[0].elo + fit.ratings[2].elo - 2.0 * MEAN_ELO).abs() < 1e-6);
    assert_eq!((fit.ratings[3].elo, fit.superiority(0, 1), margin(fit.ratings[4])), (2000.0, None, 1000.0));
}

#[test]
fn without_games_there_is_no_advantage() {
    assert_eq!([0, 2].map(|players| fit(players, &[]).advantage), [None, None]);
}

#[test]
fn planted_ratings_and_advantage_are_recovered_from_an_uneven_schedule() {
    let planted = [1800.0, 1550.0, 1400.0, 1250.0];
    let scores =
        [(0, 1, 900_000), (1, 0, 10_000), (0, 2, 50_000), (3, 0, 200_000)].map(|(black, white, games)| {
            let wins = (f64::from(games) * expected(planted[black] - planted[white] + 80.0)).round() as u64;
            (black, white, [wins, 0, games as u64 - wins])
        });
    let fit = fit(4, &scores);
    assert!(
        fit.ratings.iter().zip(planted).all(|(rating, elo)| (rating.elo - elo).abs() < 0.3),
        "{:?}",
        fit.ratings
    );
    assert!((fit.advantage.unwrap().elo - 80.0).abs() < 0.3);
}

#[test]
fn a_long_chain_of_matches_adds_up_gaps_and_variances() {
    let chain: Vec<_> = (0..299).map(|player| (player, player + 1, [3000, 0, 2000])).collect();
    let model = RatingModel::default().with_anchor(Some(Anchor { player: 299, elo: 0.0 }));
    let top = model.fit(&results(300, &with_both_colors(&chain))).ratings[0];
    assert!((top.elo - 299.0 * ELO_PER_LOG_ODDS * (6000.5_f64 / 4000.5).ln()).abs() < 0.1, "{top:?}");
    assert!((margin(top) - 1.96 * ELO_PER_LOG_ODDS * (299.0 / 2400.0_f64).sqrt()).abs() < 0.1, "{top:?}");
}

fn scores() -> impl Strategy<Value = Vec<Score>> {
    let count = || prop_oneof![3 => Just(0), 3 => 0..10u64, 1 => 0..1_000_000u64];
    proptest::collection::vec((0..8usize, 0..8usize, [count(), count(), count()]), 0..20)
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_results_give_one_finite_table_in_any_order(
        (scores, shuffled) in scores().prop_flat_map(|scores| (Just(scores.clone()), Just(scores).prop_shuffle())),
    ) {
        let ratings = fit(8, &scores).ratings;
        prop_assert_eq!(&ratings, &fit(8, &shuffled).ratings);
        prop_assert!(ratings.iter().all(|rating| rating.low.is_finite() && rating.low < rating.high), "{:?}", ratings);
        let renumbered: Vec<_> = scores.iter().map(|&(black, white, score)| (7 - black, 7 - white, score)).collect();
        for (&one, &other) in ratings.iter().zip(fit(8, &renumbered).ratings.iter().rev()) {
            prop_assert!((one.elo - other.elo).abs() < 0.01, "{:?} and {:?}", one, other);
            prop_assert!((margin(one) / margin(other) - 1.0).abs() < 0.01, "{:?} and {:?}", one, other);
        }
    }
}
