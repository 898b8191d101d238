//! What a rated game does to its players' records. Anybody can make guests and accounts by the dozen, so only a
//! *ranked* game, one between two established accounts, gives a place in the ranking or moves one.

use arena_ratings::incremental::{FIRST_ELO, elo_after};
use arena_referee::{Ending, Verdict};
use arena_rules::Color;

use crate::PersonRecord;

/// Counts the game in Black's and White's records. Returns their ratings, before and after.
pub(super) fn count_game(pair: &mut [PersonRecord; 2], is_ranked: bool, verdict: Verdict) -> [[i32; 2]; 2] {
    // Nobody brings into the ranking what they won outside it.
    for record in pair.iter_mut().filter(|record| is_ranked && !record.is_ranked()) {
        record.elo = record.elo.min(FIRST_ELO);
    }
    let mut ratings = pair.each_ref().map(|record| [record.elo; 2]);
    for (color, record) in Color::BOTH.into_iter().zip(pair) {
        let (count, points, score) = match verdict.result.winner() {
            None => (&mut record.draws, 0.5, 1),
            Some(winner) if winner == color => (&mut record.wins, 1.0, 2),
            Some(_) => (&mut record.losses, 0.0, if verdict.ending == Ending::Abandoned { -1 } else { 0 }),
        };
        *count += 1;
        record.score += score;
        if is_ranked || !record.is_ranked() {
            record.elo = elo_after(record.elo, record.ranked_games, ratings[(!color).index()][0], points);
        }
        record.ranked_games += i32::from(is_ranked);
        ratings[color.index()][1] = record.elo;
    }
    ratings
}

#[cfg(test)]
mod tests {
    use arena_referee::GameResult;
    use arena_rules::Game;

    use crate::{Person, Role, User};

    use super::*;

    #[test]
    fn only_a_ranked_game_moves_a_ranked_rating_and_leaving_costs_a_point() {
        let new = Person { user: User::sample(1, Role::Player), records: Vec::new() }.record(Game::Renju);
        let pair = [PersonRecord { ranked_games: 1, ..new.clone() }, PersonRecord { elo: 1900, ..new }];
        let verdict = Verdict { result: GameResult::Black, ending: Ending::Abandoned };

        let (mut unranked, mut ranked) = (pair.clone(), pair);
        let [winner, loser] = count_game(&mut unranked, false, verdict);
        assert!(winner == [FIRST_ELO; 2] && loser[1] < 1900);
        assert_eq!(count_game(&mut ranked, true, verdict), [[1500, 1520], [1500, 1480]]);
        assert_eq!(ranked.map(|record| (record.score, record.ranked_games)), [(2, 2), (-1, 1)]);
    }
}
