//! A tournament's table as a file, with who is behind each row, and its roster.

use std::collections::HashMap;

use arena_store::{Entrant, RosterLine, Scoreboard};
use arena_tournaments::{RankCriterion, Standing};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use crate::ratings::csv::{COLUMNS, cells};
use crate::shared::http::spreadsheet::{self, escape_formula};
use crate::tournaments::invite_links::LinkedLine;

const OF_ENTRANT: [&str; 4] = ["disqualified", "owner", "version", "sha256"];

#[derive(Serialize, ToSchema)]
pub struct ExportedStandings<'a> {
    name: &'a str,
    #[schema(inline)]
    standings: Vec<Row<'a>>,
    ranked_by: &'a [RankCriterion],
    warnings: &'a [String],
    #[serde(skip)]
    has_roster: bool,
}

#[derive(Serialize, ToSchema)]
struct Row<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    owner: &'a str,
    version: i32,
    sha256: &'a str,
    /// Only the organizer gets this.
    #[serde(skip_serializing_if = "Option::is_none")]
    roster_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roster_name: Option<&'a str>,
    /// For the organizer, the path by which the tournament file gave it.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

impl<'a> ExportedStandings<'a> {
    pub fn new(table: &'a Scoreboard, roster: &'a [RosterLine]) -> ExportedStandings<'a> {
        let lines: HashMap<_, _> =
            roster.iter().flat_map(|line| line.bots.iter().map(move |bot| (bot, line))).collect();
        let rows = table.standings.standings.iter().map(|standing| {
            let (Entrant { bot, file, .. }, line) =
                (&table.entrants[standing.entrant], lines.get(&standing.name));
            let (roster_id, roster_name) = line.map(|line| (&*line.id, &*line.name)).unzip();
            Row {
                standing,
                owner: &bot.owner,
                version: bot.number,
                sha256: &bot.sha256,
                roster_id,
                roster_name,
                file: file.as_deref(),
            }
        });
        ExportedStandings {
            name: &table.tournament.name,
            standings: rows.collect(),
            ranked_by: &table.standings.ranked_by,
            warnings: &table.standings.warnings,
            has_roster: !roster.is_empty(),
        }
    }

    /// Each tie-break that is no column already gets one.
    pub fn csv(&self) -> Vec<u8> {
        let names = self
            .ranked_by
            .iter()
            .map(|criterion| json!(criterion).as_str().unwrap_or_default().replace('-', "_"));
        let extras: Vec<_> = names.enumerate().filter(|(_, name)| !COLUMNS.contains(&&**name)).collect();
        let of_roster: &[_] = if self.has_roster { &["roster_id", "roster_name"] } else { &[] };
        let has_files = self.standings.iter().any(|row| row.file.is_some());
        let columns = COLUMNS
            .iter()
            .chain(&OF_ENTRANT)
            .chain(of_roster)
            .copied()
            .chain(extras.iter().map(|(_, name)| &**name))
            .chain(has_files.then_some("file"));
        let rows = self.standings.iter().map(|row| {
            let mut cells = cells(row.standing);
            cells.push(row.standing.is_disqualified.to_string());
            cells.extend([escape_formula(row.owner).into(), row.version.to_string(), row.sha256.into()]);
            let person =
                [row.roster_id, row.roster_name].map(|text| escape_formula(text.unwrap_or_default()).into());
            cells.extend(person.into_iter().take(of_roster.len()));
            cells.extend(extras.iter().map(|&(place, _)| row.standing.scores[place].to_string()));
            cells.extend(has_files.then(|| escape_formula(row.file.unwrap_or_default()).into()));
            cells
        });
        [spreadsheet::head(columns), spreadsheet::rows(rows)].concat()
    }
}

pub fn roster_csv(roster: &[LinkedLine]) -> Vec<u8> {
    let rows = roster.iter().map(|LinkedLine { line: RosterLine { id, name, user, bots, .. }, link }| {
        let [user, link] = [user, link].map(|text| text.as_deref().unwrap_or_default());
        [id, name, user, &bots.join(" "), link].map(|text| escape_formula(text).into_owned())
    });
    [spreadsheet::head(["id", "name", "user", "bots", "link"]), spreadsheet::rows(rows)].concat()
}
