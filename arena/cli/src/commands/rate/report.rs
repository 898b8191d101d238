//! What `arena rate` prints. Its fields in JSON are a public contract.

use anyhow::Result;
use arena_ratings::{Estimate, MatchStats, RatingModel};
use arena_results::FileResults;
use arena_tournaments::points;
use serde::Serialize;

use crate::output;

/// The table of every player's superiority over every other grows with the square of the players.
const WIDEST_LOS_TABLE: usize = 100;

#[derive(Serialize)]
pub struct RatingReport {
    /// By group, the largest first, and then by rating.
    standings: Vec<StandingsRow>,
    anchor: Option<String>,
    first_move_advantage: Option<Estimate>,
    /// The row's likelihood of superiority over the column, both in the order of the standings.
    los: Option<Vec<Vec<Option<f64>>>>,
    match_stats: Option<MatchReport>,
    results_by_color: [u64; 3],
    repeats: u64,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct StandingsRow {
    name: String,
    /// From 1, within the group.
    rank: usize,
    #[serde(flatten)]
    rating: Estimate,
    games: u64,
    points: f64,
    wins: u64,
    draws: u64,
    losses: u64,
    /// The place among the sorted names, from 0.
    entrant: usize,
    group: usize,
    /// The likelihood of superiority over the next row of the group.
    los: Option<f64>,
}

/// For the first row against the second.
#[derive(Serialize)]
struct MatchReport {
    counts: Vec<u64>,
    #[serde(flatten)]
    stats: MatchStats,
}

impl RatingReport {
    pub fn new(file: FileResults, model: RatingModel) -> RatingReport {
        let FileResults { names, results, scores, results_by_color, repeats, match_counts, mut warnings } =
            file;
        let fit = model.fit(&results);
        let superiority = |player, other| fit.superiority(player, other).map(ten_thousandths);
        let mut sizes = vec![0; names.len()];
        fit.ratings.iter().for_each(|rating| sizes[rating.group] += 1);
        let row = |(entrant, name): (usize, &String)| {
            let (rating, score @ [wins, draws, losses]) = (fit.ratings[entrant], scores[entrant]);
            StandingsRow {
                name: name.clone(),
                rank: 0,
                rating: Estimate { elo: rating.elo, low: rating.low, high: rating.high }.rounded(),
                games: wins + draws + losses,
                points: points(score),
                wins,
                draws,
                losses,
                entrant,
                group: rating.group,
                los: None,
            }
        };
        let mut standings: Vec<_> = names.iter().enumerate().map(row).collect();
        standings.sort_by(|a, b| {
            let groups = (sizes[b.group], a.group).cmp(&(sizes[a.group], b.group));
            groups.then(b.rating.elo.total_cmp(&a.rating.elo))
        });
        let order: Vec<_> = standings.iter().map(|row| row.entrant).collect();
        for (group, rows) in standings.chunk_by_mut(|a, b| a.group == b.group).enumerate() {
            (1..).zip(rows).for_each(|(rank, row)| (row.rank, row.group) = (rank, group));
        }
        standings
            .iter_mut()
            .zip(&order[1..])
            .for_each(|(row, &next)| row.los = superiority(row.entrant, next));
        let groups = sizes.iter().filter(|&&size| size > 0).count();
        if groups > 1 {
            warnings.push(format!(
                "The players form {groups} groups that never met. Ratings compare only within a group."
            ));
        }
        let against_all = |&player: &usize| order.iter().map(|&other| superiority(player, other)).collect();
        RatingReport {
            standings,
            anchor: model.anchor.map(|anchor| names[anchor.player].clone()),
            first_move_advantage: fit.advantage.map(Estimate::rounded),
            los: (order.len() <= WIDEST_LOS_TABLE).then(|| order.iter().map(against_all).collect()),
            match_stats: match_counts.and_then(|counts| MatchReport::new(counts, order[0])),
            results_by_color,
            repeats,
            warnings,
        }
    }

    pub fn print(&self) -> Result<()> {
        let groups: Vec<_> = self.standings.chunk_by(|a, b| a.group == b.group).collect();
        for (number, rows) in (1..).zip(&groups) {
            if groups.len() > 1 {
                output::line(format_args!("Group {number}"))?;
            }
            let head =
                ["#", "Player", "Elo", "95% interval", "LOS", "Points", "Games", "Won", "Drawn", "Lost"];
            let cells = rows.iter().map(StandingsRow::cells);
            output::grid(std::iter::once(head.map(String::from).to_vec()).chain(cells).collect())?;
            output::line("")?;
        }
        let origin = match &self.anchor {
            Some(anchor) if groups.len() > 1 => format!("{anchor}, and in other groups to their mean"),
            Some(anchor) => anchor.clone(),
            None => "the mean".into(),
        };
        output::line(format_args!(
            "Intervals are relative to {origin}. LOS is the likelihood of being stronger than the next row."
        ))?;
        let [black, draws, white] = self.results_by_color;
        output::line(format_args!(
            "Won by the first mover: {black}. Won by the second: {white}. Drawn: {draws}."
        ))?;
        if let Some(advantage) = self.first_move_advantage {
            output::line(format_args!("The first move is worth {advantage} Elo."))?;
        }
        let Some(MatchReport { counts, stats }) = &self.match_stats else { return Ok(()) };
        let kind = if counts.len() == 5 { "Pairs that scored 0 to 2" } else { "Lost, drawn and won" };
        output::line(format_args!("\n{} against {}", self.standings[0].name, self.standings[1].name))?;
        output::line(format_args!("{kind}: {counts:?}"))?;
        let MatchStats { elo, normalized_elo, los } = stats;
        output::line(format_args!("Elo {elo}, normalized Elo {normalized_elo}, LOS {}", percent(*los)))
    }
}

impl StandingsRow {
    fn cells(&self) -> Vec<String> {
        let [elo, low, high] =
            [self.rating.elo, self.rating.low, self.rating.high].map(|elo| elo.round() as i64);
        let los = self.los.map_or("-".into(), percent);
        let first =
            [self.rank.to_string(), self.name.clone(), elo.to_string(), format!("{low} to {high}"), los];
        let counts = [self.games, self.wins, self.draws, self.losses].map(|count| count.to_string());
        [&first[..], &[self.points.to_string()], &counts].concat()
    }
}

impl MatchReport {
    /// `counts` are those of player 0.
    fn new(mut counts: Vec<u64>, leader: usize) -> Option<MatchReport> {
        if leader == 1 {
            counts.reverse();
        }
        let MatchStats { elo, normalized_elo, los } = MatchStats::of(&counts)?;
        let stats = MatchStats {
            elo: elo.rounded(),
            normalized_elo: normalized_elo.rounded(),
            los: ten_thousandths(los),
        };
        Some(MatchReport { counts, stats })
    }
}

fn ten_thousandths(chance: f64) -> f64 {
    (chance * 1e4).round() / 1e4
}

fn percent(chance: f64) -> String {
    format!("{:.1}%", 100.0 * chance)
}
