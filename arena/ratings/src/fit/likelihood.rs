//! The likeliest strengths, by Newton's method. Black's expected score is the logistic function of
//! Black's strength − White's strength + the advantage. A vector of parameters holds each player's
//! strength, and then the advantage. Pinned players share one, and count as one player here.

use super::matrix::{Link, Matrix};
use super::pins::Pins;
use crate::results::Games;
use crate::scale::expected_score;
use crate::{PairwiseResults, RatingModel};

const MAX_STEPS: usize = 200;
/// Each step gains at least three digits by then, so what is left after this one is far smaller.
const LAST_STEP: f64 = 1e-6;
/// Of the squared residual, the part that a step may leave.
const STEP_TOLERANCE: f64 = 1e-6;
/// The drawn games between equals that keep the advantage finite when Black always wins.
pub(crate) const ADVANTAGE_PRIOR: f64 = 2.0;

/// All the games between two players.
pub(crate) struct Meeting {
    pub players: [usize; 2],
    pub games: Games,
    /// What pins add to the first player's lead.
    offset: f64,
    /// The prior's drawn games, in which nobody has the first move.
    credited: f64,
}

/// The fitted chances of a [`Meeting`].
pub(crate) struct Expectation {
    /// With each player as Black: Black's expected score.
    pub scores: [f64; 2],
    /// With each player as Black: the variance of Black's total if games were decisive and independent.
    pub information: [f64; 2],
    pub prior_information: f64,
    /// With each player as Black: Black's points less those expected.
    surplus: [f64; 2],
    prior_surplus: f64,
}

pub(crate) struct Likelihood<'a> {
    pub model: &'a RatingModel,
    pub meetings: Vec<Meeting>,
    pub players: usize,
}

impl Likelihood<'_> {
    /// Shares each player's prior among its opponents as Coulom's BayesElo does: by games played.
    pub fn new<'a>(model: &'a RatingModel, results: &PairwiseResults, pins: &Pins) -> Likelihood<'a> {
        let count = |games: &Games| games.as_flattened().iter().sum::<u64>() as f64;
        let mut played = vec![0.0; results.players];
        for (players, games, _) in results.meetings() {
            players.iter().for_each(|&player| played[player] += count(games));
        }
        let meeting = |(players, games, _): ([usize; 2], &Games, _)| {
            let free = players.iter().filter(|&&player| !pins.holds(pins.parameter_of[player]));
            let shares: f64 = free.map(|&player| count(games) / played[player]).sum();
            Meeting {
                players: players.map(|player| pins.parameter_of[player]),
                games: *games,
                offset: pins.offsets[players[0]] - pins.offsets[players[1]],
                credited: model.prior * shares,
            }
        };
        Likelihood { model, meetings: results.meetings().map(meeting).collect(), players: pins.count }
    }

    /// Gives each meeting so many players' priors.
    pub fn share_prior(&mut self, shares: Vec<f64>) {
        for (meeting, share) in self.meetings.iter_mut().zip(shares) {
            meeting.credited = self.model.prior * share;
        }
    }

    /// The likeliest parameters, sought from the given ones, and the information matrix there.
    pub fn maximum(&self, mut parameters: Vec<f64>) -> (Vec<f64>, Matrix) {
        let mut steps = 0;
        loop {
            let (gradient, information) = self.slopes(&parameters);
            let step = information.solve(gradient, STEP_TOLERANCE);
            let gaps = information.links.iter().map(|link| step[link.players[0]] - step[link.players[1]]);
            let widest = gaps.map(f64::abs).fold(0.0, f64::max) + step[self.players].abs();
            // Damped so, a step always raises a logistic likelihood (Sun and Tran-Dinh, 2019).
            let damping = if widest > 0.0 { widest.ln_1p() / widest } else { 1.0 };
            parameters.iter_mut().zip(step).for_each(|(value, change)| *value += damping * change);
            steps += 1;
            if widest < LAST_STEP || steps == MAX_STEPS {
                return (parameters, information);
            }
        }
    }

    pub fn expect(&self, meeting: &Meeting, parameters: &[f64]) -> Expectation {
        let gap = parameters[meeting.players[0]] - parameters[meeting.players[1]] + meeting.offset;
        let advantage = parameters[self.players];
        let scores = [advantage + gap, advantage - gap].map(expected_score);
        let (mut information, mut surplus) = ([0.0; 2], [0.0; 2]);
        for (side, [wins, draws, losses]) in meeting.games.into_iter().enumerate() {
            let draws = self.model.draw_weight * draws as f64;
            let games = (wins + losses) as f64 + draws;
            information[side] = games * scores[side] * (1.0 - scores[side]);
            surplus[side] = wins as f64 + draws / 2.0 - games * scores[side];
        }
        let (prior_surplus, prior_information) = drawn_games(meeting.credited, gap);
        Expectation { scores, information, prior_information, surplus, prior_surplus }
    }

    fn slopes(&self, parameters: &[f64]) -> (Vec<f64>, Matrix) {
        let mut gradient = vec![0.0; parameters.len()];
        let (mut for_advantage, mut advantage) = drawn_games(ADVANTAGE_PRIOR, parameters[self.players]);
        let mut links = Vec::with_capacity(self.meetings.len());
        for meeting in &self.meetings {
            let expected = self.expect(meeting, parameters);
            let ([one, other], players) = (expected.information, meeting.players);
            let surplus = expected.surplus[0] - expected.surplus[1] + expected.prior_surplus;
            let mut link = Link { players, gap: one + other + expected.prior_information, cross: 0.0 };
            if link.is_between_two() {
                gradient[players[0]] += surplus;
                gradient[players[1]] -= surplus;
            }
            if self.model.fits_advantage {
                for_advantage += expected.surplus[0] + expected.surplus[1];
                advantage += one + other;
                link.cross = one - other;
            }
            links.push(link);
        }
        gradient[self.players] = for_advantage;
        (gradient, Matrix { links, advantage })
    }
}

/// The surplus of points, and the information, in `count` drawn games of a side that is `log_odds` ahead.
pub(crate) fn drawn_games(count: f64, log_odds: f64) -> (f64, f64) {
    let expected = expected_score(log_odds);
    (count * (0.5 - expected), count * expected * (1.0 - expected))
}
