//! The version that each listed bot stands for. A file becomes a bot of the organizer's.

use std::collections::{HashMap, HashSet};

use arena_tournaments::BotRef;
use arena_tournaments::plan::{Entry, Plan};
use diesel_async::AsyncPgConnection;

use crate::{Error, Result, User, Version, bots, names};

pub(super) async fn entered_versions(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<Vec<Version>> {
    let game = plan.conditions.variant.game();
    let file_names = names_for_files(&plan.bots);
    let mut versions = Vec::new();
    for entry in &plan.bots {
        entry.check_for_server().map_err(Error::Invalid)?;
        versions.push(match &entry.bot {
            BotRef::Exec(_) => return Err(Error::internal("a native engine passed for a server's bot")),
            BotRef::Named { owner, name, version } => {
                bots::resolve(connection, owner, name, *version, game).await?
            }
            BotRef::File(path) => {
                let module = modules
                    .get(path)
                    .ok_or_else(|| Error::Invalid(format!("{path} was not sent with the tournament")))?;
                bots::push(
                    connection,
                    organizer,
                    &file_names[path.as_str()],
                    &[game],
                    module,
                    plan.hosting.is_private,
                )
                .await?
                .version
            }
        });
    }
    Ok(versions)
}

/// Each file is named after its stem, with its folder too where stems clash (`ada/bot.wasm`, `bo/bot.wasm`).
fn names_for_files(bots: &[Entry]) -> HashMap<&str, String> {
    let mut paths: Vec<_> = bots.iter().filter_map(|entry| entry.bot.path()).collect();
    paths.sort_unstable();
    paths.dedup();
    let stem = |path: &str| names::key(&names::from_path(path, 1));
    let mut users_of_stem = HashMap::<_, usize>::new();
    paths.iter().for_each(|path| *users_of_stem.entry(stem(path)).or_default() += 1);
    let mut taken = HashSet::new();
    let named = paths.into_iter().filter_map(|path| {
        let name = names::from_path(path, users_of_stem[&stem(path)].min(2));
        let mut candidates = std::iter::once(name.clone()).chain((2..).map(|copy| format!("{name}-{copy}")));
        Some((path, candidates.find(|candidate| taken.insert(names::key(candidate)))?))
    });
    named.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_files_never_share_a_name() {
        let paths = ["./mine.wasm", "./mine.wasm", "ada/bot.wasm", "bo/Bot.wasm", "old/ada/bot.wasm"];
        let bots = paths.map(|path| BotRef::File(path.into()).into());
        assert_eq!(
            paths.map(|path| names_for_files(&bots)[path].clone()),
            ["mine", "mine", "ada-bot", "bo-Bot", "ada-bot-2"]
        );
    }
}
