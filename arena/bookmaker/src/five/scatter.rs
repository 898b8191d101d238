use arena_rules::Point;
use arena_sdk::Rng;

/// Random stones in a square of 4 to 7 points a side. It mostly lies by an edge, where the first
/// move is worth less. Stones may coincide.
pub fn stones(size: u8, count: usize, rng: &mut Rng) -> Vec<Point> {
    let side = 4 + rng.below(4);
    let room = usize::from(size) - side + 1;
    let left = rng.below(room);
    let top = if rng.below(4) == 0 { rng.below(room) } else { rng.below(3) };
    (0..count).map(|_| Point::new((left + rng.below(side)) as u8, (top + rng.below(side)) as u8)).collect()
}
