//! Swiss pairing: like scores meet, no two bots meet twice, and nobody has two byes.

use std::collections::HashSet;

use super::matching::can_pair_all;
use super::rounds::Round;
use super::stage::{Pairs, alternate};
use super::state::Schedule;
use crate::{Tally, TournamentFormat};

pub const MAX_SWISS_ROUNDS: u32 = 50;

/// Unless asked for: two more than it takes to leave one bot unbeaten, and few enough that each can be paired.
pub(super) fn rounds(asked: Option<u32>, entrants: usize) -> u32 {
    let usual = (entrants.next_power_of_two().ilog2() + 2).min(entrants.div_ceil(2) as u32);
    asked.unwrap_or(usual).min(most_rounds(entrants))
}

fn most_rounds(entrants: usize) -> u32 {
    (entrants.next_multiple_of(2).saturating_sub(1) as u32).min(MAX_SWISS_ROUNDS)
}

pub(crate) fn check_rounds(rounds: u32, entrants: usize) -> Result<(), String> {
    match most_rounds(entrants) {
        most if rounds <= most => Ok(()),
        most => Err(format!(
            "a Swiss of {entrants} bots can have {most} rounds, not {rounds}; ask for fewer, or play a round robin"
        )),
    }
}

impl Schedule {
    pub(super) fn swiss_rounds(&self, tally: &Tally) -> Vec<Round> {
        let rounds = self.stages.iter().map(|stage| {
            let sides =
                stage.pairs.iter().map(|pair| pair.map(Some)).chain(stage.bye.map(|bye| [Some(bye), None]));
            Round {
                number: stage.round,
                matches: sides.map(|sides| self.match_between(sides, tally)).collect(),
            }
        });
        rounds.collect()
    }

    pub(super) fn pair_swiss_round(&mut self, rounds: u32, tally: &Tally) -> bool {
        if self.round() >= rounds {
            return false;
        }
        let scores = Round::match_points(&self.swiss_rounds(tally), self.entrants);
        let mut ranked: Vec<_> =
            (0..self.entrants).filter(|&entrant| !self.is_disqualified(entrant)).collect();
        ranked.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        let (mut met, mut lead_in_firsts) = (HashSet::new(), vec![0; self.entrants]);
        for stage in &self.stages {
            for [first, second] in stage.pairs.iter() {
                met.extend([[first, second], [second, first]]);
                lead_in_firsts[first] += 1;
                lead_in_firsts[second] -= 1;
            }
        }
        let had_bye = self.stages.iter().filter_map(|stage| stage.bye).collect();
        let pairer = Pairer { scores, met, had_bye, rounds_played: self.stages.len() };
        let Some((mut pairs, bye)) = pairer.pair(ranked).filter(|(pairs, _)| !pairs.is_empty()) else {
            return false;
        };
        // Who moves first matters when `games` is odd.
        alternate(&mut pairs);
        pairs.iter_mut().for_each(|pair| pair.sort_by_key(|&entrant| lead_in_firsts[entrant]));
        self.push(self.round() + 1, Pairs::Listed { pairs }, self.games_per_pair, bye);
        true
    }

    /// A warning, if the last round is over and no other can be paired.
    pub(crate) fn shortfall(&self, tally: &Tally) -> Option<String> {
        let TournamentFormat::Swiss { rounds: Some(rounds) } = self.format else { return None };
        let is_over = |round: Round| round.matches.iter().all(|pairing| pairing.decided_by.is_some());
        let is_stuck = self.round() < rounds
            && self.swiss_rounds(tally).pop().is_some_and(is_over)
            && !self.clone().pair_swiss_round(rounds, tally);
        is_stuck.then(|| {
            format!(
                "It ended after round {} of {rounds}, since another would repeat a pairing.",
                self.round()
            )
        })
    }
}

struct Pairer {
    scores: Vec<f64>,
    met: HashSet<[usize; 2]>,
    had_bye: HashSet<usize>,
    rounds_played: usize,
}

impl Pairer {
    /// From the top, each bot gets the first opponent on its list that leaves the rest able to be paired, and if
    /// possible the rest of its score group among themselves.
    fn pair(&self, mut ranked: Vec<usize>) -> Option<(Vec<[usize; 2]>, Option<usize>)> {
        let mut bye = None;
        if ranked.len() % 2 == 1 {
            let mut from_last =
                (0..ranked.len()).rev().filter(|&place| !self.had_bye.contains(&ranked[place]));
            let place = from_last.find(|&place| self.can_spare(&ranked, place))?;
            bye = Some(ranked.remove(place));
        }
        let mut pairs = Vec::new();
        while !ranked.is_empty() {
            let top = ranked.remove(0);
            let peers = ranked.partition_point(|&other| self.scores[other] == self.scores[top]);
            // The upper half of a score group meets the lower half, as in the Dutch system.
            let across = peers.div_ceil(2).saturating_sub(1);
            let choices = (across..peers).chain((0..across).rev()).chain(peers..ranked.len());
            let is_possible =
                |&place: &usize| !self.met.contains(&[top, ranked[place]]) && self.can_spare(&ranked, place);
            let mut possible = choices.filter(is_possible);
            let keeps_the_group = |&place: &usize| self.can_spare(&ranked[..peers], place);
            let within = possible.clone().take_while(|&place| place < peers).find(keeps_the_group);
            let place = within.or_else(|| possible.next())?;
            pairs.push([top, ranked.remove(place)]);
        }
        Some((pairs, bye))
    }

    /// Whether all but the one at this place can be paired, with one left over if need be.
    fn can_spare(&self, ranked: &[usize], place: usize) -> bool {
        // By Dirac's theorem they can, if each may still meet half of them.
        if ranked.len() > 2 * (self.rounds_played + 1) {
            return true;
        }
        let rest = [&ranked[..place], &ranked[place + 1..]].concat();
        can_pair_all(rest.len().next_multiple_of(2), |a, b| {
            a.max(b) == rest.len() || !self.met.contains(&[rest[a], rest[b]])
        })
    }
}

#[test]
fn a_score_group_is_not_split_if_it_can_pair_within_itself() {
    let (scores, met) = (vec![2.0, 2.0, 2.0, 2.0, 0.0, 0.0], HashSet::from([[1, 3], [3, 1]]));
    let pairer = Pairer { scores, met, had_bye: HashSet::new(), rounds_played: 2 };
    assert_eq!(pairer.pair((0..6).collect()), Some((vec![[0, 3], [1, 2], [4, 5]], None)));
}
