//! Keeping different games, sizes and clocks from being rated together unknowingly.

use std::collections::BTreeMap;

use crate::games::{Games, plain_condition};
use crate::messages::quoted;
use crate::{ResultsError, ResultsOptions};

const KINDS: [&str; 3] = ["game", "size", "clock"];
const MOST_LISTED: usize = 8;

pub(crate) fn apply(options: &ResultsOptions, games: &mut Games) -> Result<(), ResultsError> {
    for (kind, wanted) in options.only.iter().enumerate() {
        let Some(wanted) = wanted.as_deref().map(plain_condition) else { continue };
        let present = listed(&values(games, kind));
        games.list.retain(|game| games.conditions.list[game.conditions[kind]] == wanted);
        if games.list.is_empty() && !present.is_empty() {
            let name = KINDS[kind];
            let cause = format!("no finished game has the {name} {}", quoted(&wanted));
            return Err(ResultsError(format!("{cause}; give --{name} one of these: {present}")));
        }
    }
    let mixture = |(kind, name): (usize, &str)| {
        let values = values(games, kind);
        // A column `game` in which no two rows agree holds the games' own names.
        let are_names = kind == 0 && values.len() == games.list.len() && values.len() > MOST_LISTED;
        (values.len() > 1 && !are_names)
            .then(|| (format!("{name}s: {}", listed(&values)), format!("--{name}")))
    };
    let (mixed, flags): (Vec<_>, Vec<_>) = KINDS.into_iter().enumerate().filter_map(mixture).unzip();
    if mixed.is_empty() {
        return Ok(());
    }
    let mixed = mixed.join("; and different ");
    if !options.mix {
        let cure = format!("Choose with {}, or rate them together with --mix", flags.join(" and "));
        return Err(ResultsError(format!("the file holds different {mixed}. {cure}")));
    }
    games.warnings.push(format!("These ratings mix different {mixed}."));
    Ok(())
}

/// How many games have each value of one kind of condition.
fn values(games: &Games, kind: usize) -> BTreeMap<&str, u64> {
    let mut counts = BTreeMap::new();
    for game in &games.list {
        *counts.entry(games.conditions.list[game.conditions[kind]].as_str()).or_default() += 1;
    }
    counts
}

fn listed(values: &BTreeMap<&str, u64>) -> String {
    let entry = |(value, count): (&&str, &u64)| {
        format!("{} ({count})", if value.is_empty() { "not stated".into() } else { quoted(value) })
    };
    let mut entries: Vec<_> = values.iter().take(MOST_LISTED).map(entry).collect();
    entries.extend((values.len() > MOST_LISTED).then(|| format!("{} more", values.len() - MOST_LISTED)));
    entries.join(", ")
}
