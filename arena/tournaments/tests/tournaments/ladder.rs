use arena_ratings::Estimate;
use arena_tournaments::ladder::{self, Candidate};
use arena_tournaments::{Standings, Tally, score_between};

use crate::formats::by_chance;

/// The margin at rest, and the games against each of the others.
fn climb(own: f64, others: &[f64]) -> (f64, Vec<u64>) {
    let (elo, mut tally, mut luck) = ([&[own], others].concat(), Tally::new(), 0);
    let mut play_pair = |tally: &mut Tally, a: usize, b: usize| {
        for pair in [[a, b], [b, a]] {
            luck += 1;
            tally.entry(pair).or_default().add(by_chance(luck, pair.map(|bot| elo[bot])), false);
        }
    };
    (1..others.len()).for_each(|bot| (0..200).for_each(|_| play_pair(&mut tally, bot, bot + 1)));
    (0..3).for_each(|_| play_pair(&mut tally, 0, 1));
    loop {
        let mut rows = Standings::by_rating(&vec![String::new(); elo.len()], &tally, &[], None).standings;
        rows.sort_by_key(|row| row.entrant);
        let games = |entrant| score_between(&tally, 0, entrant).iter().sum();
        let rating = |bot: usize| Estimate { elo: rows[bot].elo, low: rows[bot].low, high: rows[bot].high };
        let candidates: Vec<_> =
            (1..rows.len()).map(|bot| Candidate { rating: rating(bot), games: games(bot) }).collect();
        match ladder::next_opponents(rating(0), rows[0].games as u32, &candidates) {
            Some(chosen) => chosen.into_iter().for_each(|place| play_pair(&mut tally, 0, place + 1)),
            None => {
                return (
                    (rows[0].high - rows[0].low) / 2.0,
                    candidates.iter().map(|other| other.games).collect(),
                );
            }
        }
    }
}

#[test]
fn the_ladder_finds_a_version_s_equals_and_lets_it_rest() {
    let others: Vec<_> = (0..12).map(|bot| f64::from(bot) * 100.0).collect();
    let (margin, games) = climb(800.0, &others);
    let (near, all) = (games[6..=10].iter().sum::<u64>(), games.iter().sum::<u64>());
    assert!(margin <= ladder::NARROW_MARGIN && 4 * near > 3 * all && all < 320, "{margin} {games:?}");
    let (_, games) = climb(5000.0, &others);
    assert!(games.iter().sum::<u64>() < 100, "it does not pile up a perfect score: {games:?}");
}
