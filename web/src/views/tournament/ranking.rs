//! The standings, with a column for each tie-break, and what a reader should know about them.

use arena_tournaments::{Criterion, Format, Standing};
use serde_json::{Value, json};

use super::sources::challengers;
use super::{Sources, Window};
use crate::language::key_of;
use crate::views::standings::{self, halves};

pub(super) fn values(sources: &Sources<'_>, window: Window) -> Value {
    let (table, pages) = (sources.standings, window.rows(sources.standings));
    // Elo has columns of its own.
    let criteria: Vec<_> =
        table.ranked_by.iter().copied().enumerate().filter(|&(_, by)| by != Criterion::Elo).collect();
    let more = |place: usize| {
        let row = &table.standings[place];
        let bot = sources.entrants.get(row.entrant).map(|entrant| &entrant.bot);
        let pool = &sources.tournament["table"];
        json!({
            "link": bot.map(|bot| format!("/bots/{}?version={}&table={pool}", bot.bot(), bot.number)),
            "version": bot.map(|bot| bot.number),
            "scores": criteria.iter().map(|&(index, by)| score(&table.standings, place, index, by)).collect::<Vec<_>>(),
            "is_disqualified": row.is_disqualified,
            "is_challenger": row.entrant < challengers(sources.format),
            "is_marked": Some(row.entrant) == window.bot,
        })
    };
    let shown = &table.standings[pages.range()];
    let faults = sources.faults.iter().filter(|faults| shown.iter().any(|row| row.entrant == faults.entrant));
    // The page has its own words for this one.
    let of_repeats = table.warning_of_repeats();
    let winners = table.standings.iter().take_while(|row| row.rank == 1 && !row.is_disqualified);
    json!({
        "table": standings::table(table, &pages.range().collect::<Vec<_>>(), more),
        "entrant_count": table.standings.len(),
        "pager": pages.pager(|page| format!("{}#standings", Window { page: Some(page), ..window }.query())),
        "criteria": criteria.iter().map(|&(_, by)| key(by, sources.format)).collect::<Vec<_>>(),
        "winner": (winners.count() == 1).then(|| &table.standings[0].name),
        "faults": faults.collect::<Vec<_>>(),
        "warnings": table.warnings.iter().filter(|&warning| Some(warning) != of_repeats.as_ref()).collect::<Vec<_>>(),
    })
}

/// It begins the keys of the criterion's name, its short name and its meaning.
fn key(criterion: Criterion, format: Format) -> String {
    match (criterion, format) {
        (Criterion::MatchPoints, Format::Knockout { .. }) => "by-rounds-survived".into(),
        (Criterion::SonnebornBerger, Format::Swiss { .. }) => "by-swiss-sonneborn-berger".into(),
        _ => key_of("by", criterion),
    }
}

fn score(rows: &[Standing], place: usize, index: usize, criterion: Criterion) -> String {
    let Standing { scores, is_disqualified, .. } = &rows[place];
    let mut neighbours = [place.wrapping_sub(1), place + 1].into_iter().filter_map(|other| rows.get(other));
    let is_level = neighbours.any(|other| other.scores[..index] == scores[..index]);
    match criterion {
        _ if *is_disqualified => "–".into(),
        Criterion::HeadToHead | Criterion::HeadToHeadAgain if !is_level => "–".into(),
        Criterion::SonnebornBerger => scores[index].to_string(),
        _ => halves(scores[index]),
    }
}
