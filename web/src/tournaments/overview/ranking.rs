//! The standings, with a column for each tie-break, and what a reader should know about them.

use arena_tournaments::{RankCriterion, Standing, TournamentFormat};
use serde_json::{Value, json};

use super::data::{OverviewData, challengers};
use super::query::OverviewQuery;
use crate::ratings::standings::{self, halves};
use crate::shared::language::key_of;

pub fn values(data: &OverviewData<'_>, query: OverviewQuery) -> Value {
    let (table, pages) = (data.standings, query.rows(data.standings));
    // Elo has columns of its own.
    let criteria: Vec<_> =
        table.ranked_by.iter().copied().enumerate().filter(|&(_, by)| by != RankCriterion::Elo).collect();
    let more = |place: usize| {
        let row = &table.standings[place];
        let bot = data.entrants.get(row.entrant).map(|entrant| &entrant.bot);
        let pool = &data.tournament["table"];
        json!({
            "link": bot.map(|bot| format!("/bots/{}?version={}&table={pool}", bot.bot(), bot.number)),
            "version": bot.map(|bot| bot.number),
            "scores": criteria.iter().map(|&(index, by)| score(&table.standings, place, index, by)).collect::<Vec<_>>(),
            "is_disqualified": row.is_disqualified,
            "is_challenger": row.entrant < challengers(data.format),
            "is_marked": Some(row.entrant) == query.bot,
        })
    };
    let shown = &table.standings[pages.range()];
    let faults = data.faults.iter().filter(|faults| shown.iter().any(|row| row.entrant == faults.entrant));
    // The page has its own words for this one.
    let of_repeats = table.warning_of_repeats();
    let winners = table.standings.iter().take_while(|row| row.rank == 1 && !row.is_disqualified);
    json!({
        "table": standings::table(table, &pages.range().collect::<Vec<_>>(), more),
        "entrant_count": table.standings.len(),
        "pager": pages.pager(|page| format!("{}#standings", OverviewQuery { page: Some(page), ..query }.to_query_string())),
        "criteria": criteria.iter().map(|&(_, by)| key(by, data.format)).collect::<Vec<_>>(),
        "winner": (winners.count() == 1).then(|| &table.standings[0].name),
        "faults": faults.collect::<Vec<_>>(),
        "warnings": table.warnings.iter().filter(|&warning| Some(warning) != of_repeats.as_ref()).collect::<Vec<_>>(),
    })
}

/// It begins the keys of the criterion's name, its short name and its meaning.
fn key(criterion: RankCriterion, format: TournamentFormat) -> String {
    match (criterion, format) {
        (RankCriterion::MatchPoints, TournamentFormat::Knockout { .. }) => "by-rounds-survived".into(),
        (RankCriterion::SonnebornBerger, TournamentFormat::Swiss { .. }) => {
            "by-swiss-sonneborn-berger".into()
        }
        _ => key_of("by", criterion),
    }
}

fn score(rows: &[Standing], place: usize, index: usize, criterion: RankCriterion) -> String {
    let Standing { scores, is_disqualified, .. } = &rows[place];
    let mut neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|other| rows.get(other));
    let is_level = neighbours.any(|other| other.scores[..index] == scores[..index]);
    match criterion {
        _ if *is_disqualified => "–".into(),
        RankCriterion::HeadToHead | RankCriterion::HeadToHeadAgain if !is_level => "–".into(),
        RankCriterion::SonnebornBerger => scores[index].to_string(),
        _ => halves(scores[index]),
    }
}
