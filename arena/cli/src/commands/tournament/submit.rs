use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use arena_tournaments::Standings;
use arena_tournaments::plan::{MAX_SUBMISSION_BYTES, OpeningSource};
use clap::Args;
use serde::Deserialize;
use serde_json::Value;

use crate::client::{Client, ClientError};
use crate::files::{self, TournamentFile};
use crate::multipart::Multipart;
use crate::sandbox_flags::ModuleLimit;
use crate::waiting::{self, get_patiently};
use crate::{local_bots, output};

#[derive(Args)]
pub struct Submit {
    /// The tournament file; bots that it names by path are uploaded as yours
    file: PathBuf,
    /// Wait for the end, and print the standings
    #[arg(long)]
    wait: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: ModuleLimit,
}

impl Submit {
    pub fn run(self) -> Result<()> {
        let form = self.form()?;
        let client = Client::connect()?;
        let tournament = client.post("tournaments", form).context("the tournament was not started")?;
        let page = client.page_of(&tournament);
        if !self.wait {
            output::warnings(&Standings::deserialize(&tournament)?.warnings);
            return Ok(if self.json { output::json(&tournament) } else { output::line(page) }?);
        }
        eprintln!("It runs at {}, even if you stop waiting", output::without_escapes(&page));
        let id = i64::deserialize(&tournament["id"])?;
        let mut tournament =
            waiting::until_finished(&client, id).with_context(|| format!("no longer waiting for {page}"))?;
        let standings = Standings::deserialize(&tournament)?;
        output::warnings(&standings.warnings);
        waiting::tell_faults(&client, &tournament)?;
        if self.json {
            tournament["games"] = all_games(&client, id)?.into();
            return Ok(output::json(&tournament)?);
        }
        Ok(output::standings(&standings, &Vec::deserialize(&tournament["cross_table"]).unwrap_or_default())?)
    }

    /// The file and all that it names, which the server stores together or not at all.
    fn form(&self) -> Result<Multipart> {
        let TournamentFile { bytes, draft, folder } = TournamentFile::read(&self.file)?;
        draft.entries().try_for_each(|entry| entry.check_for_server()).map_err(anyhow::Error::msg)?;
        let mut parts = vec![("tournament", bytes)];
        if let OpeningSource::File(path) = &draft.openings {
            parts.push((path, files::openings(&folder.join(path)).map_err(anyhow::Error::msg)?));
        }
        let mut size = parts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        for path in draft.bots.iter().filter_map(|entry| entry.bot.path()).collect::<BTreeSet<_>>() {
            let module = local_bots::module_at(&folder.join(path), None, self.limit.bytes())?;
            size += module.len();
            ensure!(
                size <= MAX_SUBMISSION_BYTES,
                "the bots' files pass {} MiB together; push them first, and name them OWNER/NAME",
                MAX_SUBMISSION_BYTES >> 20
            );
            parts.push((path, module));
        }
        let mut form = Multipart::new()?;
        parts.into_iter().for_each(|(name, bytes)| form.add(name, &bytes));
        Ok(form)
    }
}

fn all_games(client: &Client, id: i64) -> Result<Vec<Value>, ClientError> {
    let mut games: Vec<Value> = Vec::new();
    loop {
        let after = games.last().and_then(|game| game["number"].as_u64()).unwrap_or(0);
        match get_patiently(client, &format!("tournaments/{id}/games?after={after}"))?["games"].take() {
            Value::Array(page) if !page.is_empty() => games.extend(page),
            _ => return Ok(games),
        }
    }
}
