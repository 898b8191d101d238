//! Discs that can never be flipped, which put a bound on the final score.

const LEFT: u64 = 0x0101_0101_0101_0101;
/// For each axis: the step to the next square, and the squares at which its lines begin and end.
const AXES: [(u32, u64, u64); 4] = [
    (1, LEFT, LEFT << 7),
    (8, 0xff, 0xff << 56),
    (7, 0xff | LEFT << 7, 0xff << 56 | LEFT),
    (9, 0xff | LEFT, 0xff << 56 | LEFT << 7),
];

/// Some of those among `discs`. A disc is safe along a line that is full, or beside an end or a stable disc of its own.
pub fn stable(discs: u64, empty: u64) -> u64 {
    let safe = AXES.map(|(step, firsts, lasts)| !lines_through(empty, step, firsts, lasts) | firsts | lasts);
    let mut stable = 0;
    loop {
        let along = |axis: usize| safe[axis] | stable << AXES[axis].0 | stable >> AXES[axis].0;
        let more = discs & along(0) & along(1) & along(2) & along(3);
        if more == stable {
            return stable;
        }
        stable = more;
    }
}

/// Every square that shares a line of this axis with one of these.
#[inline(always)]
fn lines_through(squares: u64, step: u32, firsts: u64, lasts: u64) -> u64 {
    let (mut up, mut down, mut open_up, mut open_down) = (squares, squares, !firsts, !lasts);
    for stride in [step, 2 * step, 4 * step] {
        up |= open_up & up << stride;
        down |= open_down & down >> stride;
        open_up &= open_up << stride;
        open_down &= open_down >> stride;
    }
    up | down
}
