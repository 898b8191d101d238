//! How much the players' totals would vary if the games were played again: M in the sandwich estimate H⁻¹·M·H⁻¹.
//!
//! The likelihood takes games as decisive and independent. Draws make totals vary less, and so does an
//! opening that decides both games of its pair. Each meeting's variance is therefore the likelihood's,
//! times a ratio measured on its residuals. A meeting of few games borrows that ratio from its players'
//! other meetings, and players of few games keep the likelihood's.

use super::likelihood::{ADVANTAGE_PRIOR, Likelihood, Meeting, drawn_games};
use super::matrix::{Link, Matrix};
use crate::PairwiseResults;
use crate::results::Pairs;

/// The weight of a borrowed ratio, as a sum of squares: that of two decisive games between equals.
const BORROWED: f64 = 0.5;
/// Black's points for each result.
const POINTS: [f64; 3] = [1.0, 0.5, 0.0];

/// Sums over residuals, which are Black's points less those expected.
#[derive(Clone, Copy, Default)]
struct Residuals {
    squares: f64,
    /// What `squares` would be if a coin had decided each draw.
    decisive_squares: f64,
    /// Twice the product of the two residuals of each pair.
    products: f64,
}

/// The variance of games, and twice the covariance within pairs, as parts of the likelihood's variance.
type Ratios = [f64; 2];
const AS_THE_LIKELIHOOD: Ratios = [1.0, 0.0];

impl Residuals {
    fn of(meeting: &Meeting, expected: [f64; 2], draw_weight: f64, pairs: &Pairs) -> Residuals {
        let weights = [1.0, draw_weight, 1.0];
        let residual = |side: usize, result: usize| weights[result] * (POINTS[result] - expected[side]);
        let mut sums = Residuals::default();
        for (side, counts) in meeting.games.into_iter().enumerate() {
            let [wins, draws, losses] = counts.map(|count| count as f64);
            let [won, drawn, lost] = [0, 1, 2].map(|result| residual(side, result).powi(2));
            let tosses = draw_weight * draws / 2.0;
            sums.squares += wins * won + draws * drawn + losses * lost;
            sums.decisive_squares += (wins + tosses) * won + (losses + tosses) * lost;
        }
        if *pairs != Pairs::default() {
            let cells = pairs.as_flattened();
            let product = |(cell, &count)| count as f64 * residual(0, cell / 3) * residual(1, cell % 3);
            let products: f64 = cells.iter().enumerate().map(product).sum();
            // Two distinct pairs can share a game, which counts once.
            let [one, other] = meeting.games.map(|counts| counts.iter().sum::<u64>());
            let counted = (one.min(other) as f64 / cells.iter().sum::<u64>() as f64).min(1.0);
            sums.products = (2.0 * counted * products).clamp(-sums.squares, sums.squares);
        }
        sums
    }

    fn plus(self, times: f64, other: Residuals) -> Residuals {
        Residuals {
            squares: self.squares + times * other.squares,
            decisive_squares: self.decisive_squares + times * other.decisive_squares,
            products: self.products + times * other.products,
        }
    }

    fn ratios(self, borrowed: Ratios) -> Ratios {
        [(self.squares, borrowed[0]), (self.products, borrowed[1])]
            .map(|(own, borrowed)| (own + BORROWED * borrowed) / (self.decisive_squares + BORROWED))
    }
}

/// The covariance of the likelihood's gradient at `parameters`. The priors count in full, so that what
/// the games leave open stays uncertain.
pub(crate) fn covariance(likelihood: &Likelihood, parameters: &[f64], results: &PairwiseResults) -> Matrix {
    let model = likelihood.model;
    let mut by_player = vec![Residuals::default(); likelihood.players];
    let mut by_meeting = Vec::with_capacity(likelihood.meetings.len());
    for (meeting, (.., pairs)) in likelihood.meetings.iter().zip(results.meetings()) {
        let sums =
            Residuals::of(meeting, likelihood.expect(meeting, parameters).scores, model.draw_weight, pairs);
        meeting.players.iter().for_each(|&player| by_player[player] = by_player[player].plus(1.0, sums));
        by_meeting.push(sums);
    }
    let (_, mut advantage) = drawn_games(ADVANTAGE_PRIOR, parameters[likelihood.players]);
    let link = |(meeting, sums): (&Meeting, Residuals)| {
        let elsewhere =
            meeting.players.map(|player| by_player[player].plus(-1.0, sums).ratios(AS_THE_LIKELIHOOD));
        let [spread, shared] =
            sums.ratios([0, 1].map(|part| elsewhere[0][part].midpoint(elsewhere[1][part])));
        let expected = likelihood.expect(meeting, parameters);
        let [one, other] = expected.information;
        // No correlation is beyond ±1.
        let limit = (2.0 * spread * (one * other).sqrt()).max(0.0);
        let (alone, together) = (spread * (one + other), (shared * (one + other)).clamp(-limit, limit));
        advantage += alone + together;
        Link {
            players: meeting.players,
            gap: alone - together + expected.prior_information,
            cross: if model.fits_advantage { spread * (one - other) } else { 0.0 },
        }
    };
    let links = likelihood.meetings.iter().zip(by_meeting).map(link).collect();
    Matrix { links, advantage }
}
