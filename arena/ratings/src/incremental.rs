//! Elo as it is kept for people: they improve, and expect each game to move their rating at once.

/// A new player's rating.
pub const FIRST_ELO: i32 = 1500;
/// A rating moves twice as fast, and is shown as uncertain, for this many games.
pub const PROVISIONAL_GAMES: i32 = 20;
const K: f64 = 20.0;

/// The rating after a game that scored `points` (1, ½ or 0), for a player with `games` before it.
pub fn elo_after(own: i32, games: i32, opponent: i32, points: f64) -> i32 {
    let expected = 1.0 / (1.0 + 10_f64.powf(f64::from(opponent - own) / 400.0));
    let k = if games < PROVISIONAL_GAMES { 2.0 * K } else { K };
    own + (k * (points - expected)).round() as i32
}

#[test]
fn a_result_moves_a_rating_by_k_times_its_surprise() {
    assert_eq!([1.0, 0.5, 0.0].map(|points| elo_after(1500, 0, 1500, points)), [1520, 1500, 1480]);
    // 200 points ahead, a player is expected to score 0.76.
    assert_eq!([1.0, 0.5, 0.0].map(|points| elo_after(1700, 20, 1500, points)), [1705, 1695, 1685]);
    assert_eq!(elo_after(1500, 19, 1700, 1.0), 1530);
}
