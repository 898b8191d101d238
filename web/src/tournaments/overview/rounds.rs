//! One round of a Swiss, or a knockout's bracket. A large bracket is shown a section at a time.

use arena_tournaments::{DecidedBy, Match, Round, TournamentFormat};
use serde_json::{Value, json};

use super::data::OverviewData;
use super::query::OverviewQuery;
use crate::ratings::standings::halves;
use crate::shared::language::Language;
use crate::shared::paging::Pagination;

const SWISS_MATCHES: usize = 24;
const BRACKET_COLUMNS: usize = 5;

pub fn values(data: &OverviewData<'_>, query: OverviewQuery, language: Language) -> Option<Value> {
    let rounds = &data.standings.rounds;
    let is_bracket = matches!(data.format, TournamentFormat::Knockout { .. });
    let (columns, per_page) =
        if is_bracket { (BRACKET_COLUMNS, 1 << (BRACKET_COLUMNS - 1)) } else { (1, SWISS_MATCHES) };
    // The rounds that can be in the first column.
    let choices = rounds.len().saturating_sub(columns) + 1;
    let has_marked = |tie: &Match| query.bot.is_some() && tie.entrants.contains(&query.bot);
    let last_of_marked = rounds.iter().rposition(|round| round.matches.iter().any(has_marked));
    let in_play = rounds.iter().position(|round| round.matches.iter().any(|tie| tie.decided_by.is_none()));
    let usual = last_of_marked.or(in_play).map_or(choices, |index| index + 1);
    let number = query.round.unwrap_or(usual).clamp(1, choices);
    let first = rounds.get(number - 1)?;
    let marked = first.matches.iter().position(has_marked);
    let pages = Pagination::or_around(first.matches.len(), per_page, query.matches, marked);

    let mut names = vec![""; data.standings.standings.len()];
    data.standings.standings.iter().for_each(|row| names[row.entrant] = &row.name);
    let column = |(depth, round): (usize, &Round)| {
        let ties = &round.matches[pages.range().start >> depth..pages.range().end >> depth];
        json!({
            "title": title(round, is_bracket, language),
            "ties": ties.iter().map(|one| match_card(data, one, &names, query)).collect::<Vec<_>>(),
        })
    };
    let link = |round, matches| {
        format!("{}#rounds", OverviewQuery { round: Some(round), matches, ..query }.to_query_string())
    };
    let tab = |round| json!({"number": round, "link": link(round, None), "is_shown": round == number});
    Some(json!({
        "is_bracket": is_bracket,
        "columns": rounds[number - 1..].iter().take(columns).enumerate().map(column).collect::<Vec<_>>(),
        "tabs": (1..=choices).map(tab).collect::<Vec<_>>(),
        "pager": pages.pager(|page| link(number, Some(page))),
    }))
}

fn title(round: &Round, is_bracket: bool, language: Language) -> String {
    match round.matches.len() {
        1 if is_bracket => language.word("bracket-final"),
        2 if is_bracket => language.word("bracket-semifinals"),
        4 if is_bracket => language.word("bracket-quarterfinals"),
        _ => language.say("round-number", json!({"number": round.number})),
    }
}

fn match_card(data: &OverviewData<'_>, tie: &Match, names: &[&str], query: OverviewQuery) -> Value {
    let side = |side: usize| {
        let entrant = tie.entrants[side]?;
        Some(json!({
            "name": names[entrant],
            "seed": entrant + 1,
            "points": (tie.games > 0).then(|| halves(tie.points[side])),
            "has_won": tie.winner == Some(entrant),
            "has_lost": tie.winner.is_some_and(|winner| winner != entrant),
            "is_marked": query.bot == Some(entrant),
        }))
    };
    let pair = tie.entrants[0].zip(tie.entrants[1]).filter(|_| tie.games > 0);
    json!({
        "sides": ([0, 1].map(side)),
        "link": pair.and_then(|pair| data.games_between(pair.into())),
        "is_bye": tie.decided_by == Some(DecidedBy::Bye),
        "is_in_play": pair.is_some() && tie.decided_by.is_none(),
        "remark": tie.decided_by.filter(|by| !matches!(by, DecidedBy::Games | DecidedBy::Bye)),
    })
}
