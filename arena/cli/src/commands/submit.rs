use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use arena_tournaments::plan::{MAX_SUBMISSION_BYTES, OpeningSource};
use arena_tournaments::{BotRef, Faults, Standings};
use clap::Args;
use serde::Deserialize;
use serde_json::Value;

use crate::client::{Client, ClientError};
use crate::files::{self, TournamentFile};
use crate::multipart::Multipart;
use crate::output;

const POLL: Duration = Duration::from_millis(300);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// How long a server may be away, for a restart or an upgrade, before `--wait` gives up.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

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
        let path = format!("tournaments/{}", tournament["id"]);
        let mut tournament =
            wait(&client, &path, tournament).with_context(|| format!("no longer waiting for {page}"))?;
        let standings = Standings::deserialize(&tournament)?;
        output::warnings(&standings.warnings);
        for faults in Vec::<Faults>::deserialize(&tournament["faults"])? {
            eprintln!(
                "{}",
                output::without_escapes(&format!("{faults}\n  See {page}/games/{}", faults.first_game))
            );
        }
        if self.json {
            tournament["games"] = all_games(&client, &path)?.into();
            return Ok(output::json(&tournament)?);
        }
        Ok(output::standings(&standings, &Vec::deserialize(&tournament["cross_table"]).unwrap_or_default())?)
    }

    /// The file and all that it names, which the server stores together or not at all.
    fn form(&self) -> Result<Multipart> {
        let TournamentFile { bytes, draft, folder } = TournamentFile::read(&self.file)?;
        let mut parts = vec![("tournament", bytes)];
        if let OpeningSource::File(path) = &draft.openings {
            parts.push((path, files::openings(&folder.join(path)).map_err(anyhow::Error::msg)?));
        }
        let mut size = parts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>();
        for path in draft.bots.iter().filter_map(BotRef::path).collect::<BTreeSet<_>>() {
            let module = files::module(&folder.join(path))?;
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

fn wait(client: &Client, path: &str, mut tournament: Value) -> Result<Value, ClientError> {
    let bar = output::progress_bar(tournament["game_count"].as_u64().unwrap_or_default());
    while tournament["status"] == "running" {
        std::thread::sleep(POLL);
        tournament = get_patiently(client, path)?;
        bar.set_position(tournament["played"].as_u64().unwrap_or_default());
    }
    bar.finish_and_clear();
    Ok(tournament)
}

fn all_games(client: &Client, path: &str) -> Result<Vec<Value>, ClientError> {
    let mut games: Vec<Value> = Vec::new();
    loop {
        let after = games.last().and_then(|game| game["number"].as_u64()).unwrap_or(0);
        match get_patiently(client, &format!("{path}/games?after={after}"))?["games"].take() {
            Value::Array(page) if !page.is_empty() => games.extend(page),
            _ => return Ok(games),
        }
    }
}

fn get_patiently(client: &Client, path: &str) -> Result<Value, ClientError> {
    let began = Instant::now();
    let mut answer = client.get(path);
    if let Err(ClientError::Unavailable(_)) = answer {
        eprintln!("The arena is not answering; waiting for it to come back");
    }
    while matches!(answer, Err(ClientError::Unavailable(_))) && began.elapsed() < PATIENCE {
        std::thread::sleep(RETRY_PAUSE);
        answer = client.get(path);
    }
    answer
}
