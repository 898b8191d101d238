use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A row of the table. Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Standing {
    pub name: String,
    /// From 1. Entrants that no tie-break parts share one. In an Elo table, it counts within the group.
    pub rank: usize,
    pub elo: f64,
    /// The bounds of a 95% interval.
    pub low: f64,
    pub high: f64,
    /// The likelihood, from 0 to 1, that it is stronger than the next row.
    pub los: Option<f64>,
    pub games: u64,
    pub points: f64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Its value in each of the table's `ranked_by`.
    pub scores: Vec<f64>,
    /// Its games are struck from the table.
    pub is_disqualified: bool,
    /// The place in the list of bots, from 0.
    pub entrant: usize,
    /// Ratings compare only within a group of entrants that games link.
    pub group: usize,
}
