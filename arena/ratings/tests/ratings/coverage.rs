//! How often the 95% intervals cover planted ratings. `--nocapture` prints the figures.

use arena_ratings::{Anchor, RatingModel};

use crate::simulation::{Dice, Play};

const LEAGUE: [f64; 6] = [1700.0, 1600.0, 1520.0, 1480.0, 1400.0, 1300.0];
const DECISIVE: Play = Play { advantage: 0.0, draws: 0.0, biased: 0.0 };
const DRAWISH: Play = Play { draws: 0.8, ..DECISIVE };
const BIASED: Play = Play { biased: 0.8, ..DECISIVE };
const MIXED: Play = Play { advantage: 100.0, draws: 0.3, biased: 0.5 };

fn round_robin(players: usize, pairs: usize) -> Vec<[usize; 4]> {
    (0..players).flat_map(|second| (0..second).map(move |first| [first, second, pairs, 0])).collect()
}

/// Percentages of the ratings, of the advantages, and of the ratings by the naive intervals. Those are
/// what the fit gives for decisive, independent games with the same expected scores.
fn coverage(planted: &[f64], meetings: &[[usize; 4]], play: Play, anchor: Option<usize>) -> [f64; 3] {
    let model =
        RatingModel::default().with_anchor(anchor.map(|player| Anchor { player, elo: planted[player] }));
    let runs = (12_000 / planted.len()).min(3000);
    let (mut dice, mut covered) = (Dice::new(), [0.0; 3]);
    let rated = || (0..planted.len()).filter(|&player| Some(player) != anchor);
    let share = 100.0 / (runs * rated().count()) as f64;
    let unpaired: Vec<_> = (meetings.iter())
        .flat_map(|&[first, second, pairs, singles]| {
            [[first, second, 0, pairs + singles], [second, first, 0, pairs]]
        })
        .collect();
    for _ in 0..runs {
        let fit = model.fit(&play.league(planted, meetings, &mut dice));
        let naive =
            model.fit(&Play { advantage: play.advantage, ..DECISIVE }.league(planted, &unpaired, &mut dice));
        for player in rated() {
            let miss = (fit.ratings[player].elo - planted[player]).abs();
            for (index, rating) in [(0, fit.ratings[player]), (2, naive.ratings[player])] {
                covered[index] += share * f64::from(miss <= rating.high - rating.elo);
            }
        }
        let advantage = fit.advantage.unwrap();
        covered[1] +=
            100.0 / runs as f64 * f64::from((advantage.low..advantage.high).contains(&play.advantage));
    }
    println!("{}: {covered:.1?}", std::thread::current().name().unwrap_or_default());
    covered
}

/// Returns the naive intervals' coverage.
#[track_caller]
fn assert_covers(planted: &[f64], meetings: &[[usize; 4]], play: Play, anchor: Option<usize>) -> f64 {
    let [ratings, advantage, naive] = coverage(planted, meetings, play, anchor);
    assert!((93.0..=97.0).contains(&ratings), "{ratings}% of the ratings");
    // Large leagues are run too few times for so close a check of their one advantage.
    assert!(planted.len() > 12 || (93.0..=97.0).contains(&advantage), "{advantage}% of the advantages");
    naive
}

#[test]
fn with_decisive_games() {
    assert_covers(&LEAGUE, &round_robin(6, 10), DECISIVE, None);
}

#[test]
fn with_many_draws() {
    assert!(assert_covers(&LEAGUE, &round_robin(6, 10), DRAWISH, None) > 99.0);
}

#[test]
fn with_openings_that_decide_both_games_of_a_pair() {
    assert!(assert_covers(&LEAGUE, &round_robin(6, 10), BIASED, None) > 98.0);
}

#[test]
fn with_a_large_advantage_and_uneven_colours() {
    let meetings: Vec<_> = round_robin(6, 3).into_iter().map(|[a, b, pairs, _]| [a, b, pairs, 20]).collect();
    assert_covers(&LEAGUE, &meetings, Play { advantage: 150.0, ..DECISIVE }, None);
}

#[test]
fn in_an_uneven_gauntlet() {
    let meetings = [[2, 0, 15, 0], [2, 1, 100, 0], [2, 3, 20, 5], [2, 4, 60, 0], [2, 5, 25, 0]];
    assert_covers(&LEAGUE, &meetings, MIXED, None);
}

#[test]
fn with_an_anchor() {
    assert_covers(&LEAGUE, &round_robin(6, 10), MIXED, Some(5));
}

#[test]
fn in_a_match_of_two() {
    assert_covers(&[1530.0, 1470.0], &round_robin(2, 50), MIXED, None);
}

fn spread(players: usize, width: f64) -> Vec<f64> {
    (0..players).map(|player| 1500.0 + width * (player as f64 / (players - 1) as f64 - 0.5)).collect()
}

#[test]
fn in_a_large_league_of_single_pairs() {
    assert_covers(&spread(40, 600.0), &round_robin(40, 1), MIXED, None);
}

#[test]
fn in_a_league_as_lopsided_as_gomocups() {
    assert_covers(&spread(12, 1400.0), &round_robin(12, 12), MIXED, None);
}

#[test]
fn on_a_ladder_where_only_neighbours_meet() {
    let meetings: Vec<_> = round_robin(40, 10).into_iter().filter(|[a, b, ..]| b - a <= 4).collect();
    assert_covers(&spread(40, 2000.0), &meetings, MIXED, None);
}

#[test]
fn with_a_handful_of_games_they_err_on_the_wide_side() {
    for play in [DECISIVE, DRAWISH, BIASED] {
        for pairs in [1, 2, 5, 10] {
            let [ratings, ..] = coverage(&[1550.0, 1450.0], &round_robin(2, pairs), play, None);
            assert!(ratings >= 93.0, "{ratings}% with {pairs} pairs");
        }
    }
}

#[test]
fn in_a_league_where_most_meetings_are_one_sided() {
    assert_covers(&spread(12, 2000.0), &round_robin(12, 10), DECISIVE, None);
}

#[test]
fn with_draws_in_a_league_3000_points_wide_they_are_somewhat_narrow() {
    let [ratings, ..] = coverage(&spread(12, 3000.0), &round_robin(12, 5), DRAWISH, None);
    assert!(ratings >= 88.0, "{ratings}%");
}
