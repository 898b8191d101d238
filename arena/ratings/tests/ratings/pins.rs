//! Fits on a scale that some players' given ratings fix.

use arena_ratings::{Anchor, PairwiseResults, RatingModel};

use crate::simulation::{Dice, Play};

const MIXED: Play = Play { advantage: 100.0, draws: 0.3, biased: 0.5 };

fn pins(planted: &[f64], players: &[usize]) -> Vec<Anchor> {
    players.iter().map(|&player| Anchor { player, elo: planted[player] }).collect()
}

fn sweep(results: &mut PairwiseResults, winner: usize, loser: usize) {
    results.add(winner, loser, [3, 0, 0]);
    results.add(loser, winner, [0, 0, 3]);
}

#[test]
fn pins_stay_whatever_their_results_and_an_anchor_moves_them_together() {
    let (mut results, pins) = (PairwiseResults::new(6), pins(&[0.0, 0.0, 0.0, 3000.0, 0.0, 100.0], &[3, 5]));
    sweep(&mut results, 5, 3);
    sweep(&mut results, 0, 1);
    results.add(2, 3, [5, 0, 5]);
    results.add(3, 2, [5, 0, 5]);
    let fit = RatingModel::default().fit_with_pins(&results, &pins);
    let rounded = |player: usize| [fit.ratings[player].low, fit.ratings[player].high].map(f64::round);
    assert_eq!((rounded(3), rounded(5), fit.ratings[2].elo.round()), ([3000.0; 2], [100.0; 2], 3000.0));
    assert!(fit.ratings.iter().map(|rating| rating.group).eq([1, 1, 0, 0, 2, 0]));
    assert_eq!((fit.ratings[0].elo + fit.ratings[1].elo).round(), 3000.0, "the unlinked keep their mean");
    assert!(fit.superiority(3, 5).is_none() && fit.superiority(2, 5) > Some(0.99));

    let anchored = RatingModel::default().with_anchor(Some(Anchor { player: 5, elo: 1500.0 }));
    let fit = anchored.fit_with_pins(&results, &pins);
    assert_eq!([2, 3, 5].map(|player| fit.ratings[player].elo.round()), [4400.0, 4400.0, 1500.0]);
}

#[test]
fn players_who_lose_every_game_move_nobody_and_are_rated_alike_however_many() {
    let with_losers = |losers: usize| {
        let mut results = PairwiseResults::new(3 + losers);
        results.add(2, 1, [6, 0, 4]);
        results.add(1, 2, [4, 0, 6]);
        (3..3 + losers).for_each(|loser| (0..3).for_each(|winner| sweep(&mut results, winner, loser)));
        let ratings = RatingModel::default().fit_with_pins(&results, &pins(&[0.0, 1500.0], &[0, 1])).ratings;
        [ratings[2].elo, ratings[2 + losers].elo]
    };
    let (one, many) = (with_losers(1), with_losers(40));
    assert!((one[0] - many[0]).abs() < 1.0 && (one[1] - many[1]).abs() < 1.0, "{one:?} {many:?}");
}

#[test]
fn nor_do_they_move_a_bot_that_hangs_on_one_perfect_score() {
    let with_losers = |losers: usize| {
        let mut results = PairwiseResults::new(3 + losers);
        sweep(&mut results, 1, 0);
        results.add(1, 2, [25, 0, 25]);
        results.add(2, 1, [25, 0, 25]);
        (3..3 + losers)
            .for_each(|loser| [0, 2].into_iter().for_each(|winner| sweep(&mut results, winner, loser)));
        RatingModel::default().fit_with_pins(&results, &pins(&[0.0], &[0])).ratings[1].elo
    };
    let (none, eight) = (with_losers(0), with_losers(8));
    assert!((none - eight).abs() < 15.0, "{none} {eight}");
}

#[test]
fn intervals_cover_the_planted_ratings_themselves() {
    let planted = [2400.0, 2300.0, 2100.0, 2000.0, 1850.0, 1700.0];
    let meetings: Vec<_> = (1..6).flat_map(|b| (0..b).map(move |a| [a, b, 10, 0])).collect();
    let (mut dice, mut covered) = (Dice::new(), 0);
    for _ in 0..1000 {
        let results = MIXED.league(&planted, &meetings, &mut dice);
        let ratings = RatingModel::default().fit_with_pins(&results, &pins(&planted, &[1, 4])).ratings;
        let covers = |&player: &usize| (ratings[player].low..ratings[player].high).contains(&planted[player]);
        covered += [0, 2, 3, 5].into_iter().filter(covers).count();
    }
    println!("with pins: {covered} of 4000");
    assert!((3720..=3880).contains(&covered), "{covered} of 4000");
}

/// A chain of neighbours, a round robin that hangs on it by one match, and another that nothing links.
#[test]
fn a_sampled_fit_is_close_to_the_exact_one() {
    let planted: Vec<_> = (0..180).map(|player| f64::from(player % 100) * 10.0).collect();
    let chain = (0..100).flat_map(|a| (a + 1..100).step_by(5).take(5).map(move |b| [a, b, 3, 1]));
    let all_of = |first| (first..first + 40).flat_map(move |b| (first..b).map(move |a| [a, b, 20, 0]));
    let meetings: Vec<_> = chain.chain(all_of(100)).chain(all_of(140)).chain([[0, 100, 3, 0]]).collect();
    let (results, pins) = (MIXED.league(&planted, &meetings, &mut Dice::new()), pins(&planted, &[0, 50]));
    let mut model = RatingModel::default();
    let exact = model.fit_with_pins(&results, &pins).ratings;
    model.largest_exact_group = 10;
    let sampled = model.fit_with_pins(&results, &pins).ratings;
    assert_ne!(exact, sampled);
    let mut worst = [0.0_f64; 2];
    for (exact, sampled) in exact.iter().zip(&sampled) {
        let [width, other] = [exact, sampled].map(|rating| rating.high - rating.low + 1.0);
        worst = [worst[0].max((exact.elo - sampled.elo).abs()), worst[1].max((other / width - 1.0).abs())];
    }
    println!("sampled: {worst:?}");
    // A width from 64 samples has a standard error of 9%, and this is the worst of 180.
    assert!(worst[0] < 2.0 && worst[1] < 0.27, "{worst:?}");
}
