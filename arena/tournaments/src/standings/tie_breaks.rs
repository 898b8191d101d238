//! The tie-breaks, which follow FIDE's regulations of March 2026 (C.07).

use std::collections::HashMap;

use crate::{DecidedBy, Round, Tally, TieBreakRules, points};

/// For each entrant, the sum of the points that it took from each opponent, times a weight.
pub(super) fn weigh_games(entrants: usize, tally: &Tally, weight: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    let mut sums = vec![0.0; entrants];
    for (&[black, white], totals) in tally {
        let [wins, draws, losses] = totals.results();
        sums[black] += points([wins, draws, losses]) * weight(black, white);
        sums[white] += points([losses, draws, wins]) * weight(white, black);
    }
    sums
}

/// Article 6.2: head to head is applied anew within each group that it leaves level, until it parts no more.
/// For each entrant, how many of its group it then comes before.
pub(super) fn head_to_head_again(entrants: usize, tally: &Tally, mut groups: Vec<Vec<usize>>) -> Vec<f64> {
    let mut passed = vec![0.0; entrants];
    while let Some(mut group) = groups.pop() {
        let taken = points_within(&group, tally);
        group.sort_by(|a, b| taken[a].total_cmp(&taken[b]));
        let mut below = 0;
        for level in group.chunk_by(|a, b| taken[a] == taken[b]).filter(|level| level.len() < group.len()) {
            level.iter().for_each(|&entrant| passed[entrant] += below as f64);
            below += level.len();
            groups.extend((level.len() > 1).then(|| level.to_vec()));
        }
    }
    passed
}

fn points_within(group: &[usize], tally: &Tally) -> HashMap<usize, f64> {
    let mut taken: HashMap<_, _> = group.iter().map(|&entrant| (entrant, 0.0)).collect();
    for (&[black, white], totals) in group.iter().flat_map(|&black| tally.range([black, 0]..[black + 1, 0])) {
        if let Some(of_white) = taken.get_mut(&white) {
            let [wins, draws, losses] = totals.results();
            *of_white += points([losses, draws, wins]);
            *taken.entry(black).or_default() += points([wins, draws, losses]);
        }
    }
    taken
}

/// For each entrant, the sum of its opponents' match points, each times a weight of what it took from them.
pub(super) fn weigh_matches(
    rules: TieBreakRules,
    rounds: &[Round],
    match_points: &[f64],
    weight: fn(f64) -> f64,
) -> Vec<f64> {
    let pairings = || rounds.iter().flat_map(|round| &round.matches);
    let mut missed = vec![rounds.len(); match_points.len()];
    pairings().flat_map(|pairing| pairing.entrants).flatten().for_each(|entrant| missed[entrant] -= 1);
    let mut sums = vec![0.0; match_points.len()];
    for pairing in pairings().filter(|pairing| pairing.decided_by.is_some()) {
        let [first, second] = pairing.entrants;
        for (own, other) in [(first, second), (second, first)] {
            let Some(own) = own else { continue };
            let opponent = match (other, rules) {
                (Some(other), _) if pairing.decided_by == Some(DecidedBy::Games) => match_points[other],
                (_, TieBreakRules::Simple) => match_points[own],
                // Article 16.4.1, for a forfeit. By 16.3, the rounds after a withdrawal count as drawn.
                (Some(other), _) => match_points[own].min(match_points[other] + missed[other] as f64 / 2.0),
                // Article 16.4.2, for a bye.
                (None, _) => match_points[own].min(rounds.len() as f64 / 2.0),
            };
            sums[own] += weight(pairing.match_points(own)) * opponent;
        }
    }
    sums
}
