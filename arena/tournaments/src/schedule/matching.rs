//! Whether a graph has a perfect matching: it has if its Tutte matrix, filled with random numbers, is not
//! singular (Lovász, 1979). A yes is certain, and a no is wrong less often than once in 10^16.

use arena_sdk::Rng;

const PRIME: u64 = (1 << 61) - 1;

fn times(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

pub(super) fn can_pair_all(count: usize, may_meet: impl Fn(usize, usize) -> bool) -> bool {
    let (mut rng, mut rows) = (Rng::new(0), vec![vec![0; count]; count]);
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| may_meet(a, b)) {
        let value = 1 + rng.next_u64() % (PRIME - 1);
        (rows[a][b], rows[b][a]) = (value, PRIME - value);
    }
    (0..count).all(|column| {
        let Some(place) = rows.iter().position(|row| row[column] != 0) else { return false };
        let pivot = rows.swap_remove(place);
        for row in rows.iter_mut().filter(|row| row[column] != 0) {
            let factor = PRIME - row[column];
            for (cell, &above) in row.iter_mut().zip(&pivot).skip(column) {
                *cell = (times(*cell, pivot[column]) + times(above, factor)) % PRIME;
            }
        }
        true
    })
}

#[test]
fn it_agrees_with_trying_every_pairing() {
    fn by_trying(left: &[usize], may_meet: &impl Fn(usize, usize) -> bool) -> bool {
        let Some((&last, rest)) = left.split_last() else { return true };
        (0..rest.len()).any(|place| {
            may_meet(last, rest[place]) && by_trying(&[&rest[..place], &rest[place + 1..]].concat(), may_meet)
        })
    }
    let (mut rng, mut verdicts) = (Rng::new(1), [0; 2]);
    for _ in 0..300 {
        let edges = rng.next_u64() & (rng.next_u64() | rng.next_u64());
        let may_meet = |a: usize, b: usize| edges >> (8 * a + b) & 1 == 1;
        let expected = by_trying(&[0, 1, 2, 3, 4, 5, 6, 7], &may_meet);
        assert_eq!(can_pair_all(8, may_meet), expected, "{edges:x}");
        verdicts[usize::from(expected)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
}
