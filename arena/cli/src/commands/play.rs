//! `arena match` and `arena tournament run`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_sandbox::{METER_VERSION, Sandbox};
use arena_tournaments::local::{self, Folder, Scorebook};
use arena_tournaments::plan::{Draft, Plan};
use arena_tournaments::{BotRef, Conditions, Faults, GameReport, Standings};
use clap::Args;
use serde::Serialize;

use crate::files::{self, TournamentFile};
use crate::flags::{Jobs, Settings, wrong_call};
use crate::{local_bots, output};

/// How much of a failed bot's log is shown.
const LAST_LOG_LINES: usize = 5;

#[derive(Args)]
pub struct Match {
    /// house/NAME, or the path of a .wasm file
    #[arg(value_name = "A")]
    first: BotRef,
    /// Its opponent, which may be the same bot
    #[arg(value_name = "B")]
    second: BotRef,
    #[command(flatten)]
    settings: Settings<false>,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Run {
    /// The tournament file
    file: PathBuf,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
struct Options {
    /// Keep the games in this folder; run again with the same one to resume
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the games and standings as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    conditions: Conditions,
    meter_version: i32,
    seed: u64,
    #[serde(flatten)]
    standings: &'a Standings,
    faults: Vec<&'a Faults>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<Vec<GameReport<'a>>>,
}

impl Match {
    pub fn run(self) -> Result<()> {
        let Settings(mut draft) = self.settings;
        draft.conditions().map_err(wrong_call)?;
        draft.name.get_or_insert_with(|| format!("{} against {}", self.first, self.second));
        draft.bots = vec![self.first, self.second];
        let here = Path::new("");
        self.options.play(&self.options.plan(draft, here)?, here)
    }
}

impl Run {
    pub fn run(self) -> Result<()> {
        let TournamentFile { draft, folder, .. } = TournamentFile::read(&self.file)?;
        self.options
            .play(&self.options.plan(draft, &folder).context(self.file.display().to_string())?, &folder)
    }
}

impl Options {
    fn plan(&self, mut draft: Draft, folder: &Path) -> Result<Plan> {
        draft.seed = draft.seed.or_else(|| Folder::stored_seed(self.out.as_ref()?));
        Ok(draft.plan(|path| files::openings(&folder.join(path)))?)
    }

    fn play(&self, plan: &Plan, folder: &Path) -> Result<()> {
        let (jobs, total) = (self.jobs.count(), plan.schedule.game_count());
        let sandbox = Sandbox::new(jobs)?;
        let (programs, hashes) =
            local_bots::load(&plan.bots, plan.conditions.variant.game(), folder, &sandbox)?;
        let mut book = Scorebook::new(plan, self.json);
        let mut out =
            self.out.as_ref().map(|path| Folder::open(path, plan, book.names(), &hashes)).transpose()?;
        if let Some(out) = &mut out {
            out.read_games(|number, record| book.add(number, record))?;
        }

        let unplayed = book.unplayed();
        eprintln!("{}: {}, {}, seed {}", plan.name, plan.conditions.variant, plan.conditions, plan.seed);
        if unplayed.len() < total as usize {
            eprintln!("Resuming: {} of {total} games are already played", total as usize - unplayed.len());
        } else if let Some(path) = &self.out {
            eprintln!(
                "The games are kept in {}; if this is stopped, the same command resumes it",
                path.display()
            );
        }
        let bar = output::progress_bar(unplayed.len() as u64);
        local::play(plan, &programs, jobs, &unplayed, |number, record| -> Result<()> {
            if let Some(out) = &mut out {
                out.append(number, book.players(number), &record)?;
            }
            book.add(number, record);
            bar.inc(1);
            Ok(())
        })?;
        bar.finish_and_clear();
        self.report(plan, &book, out)
    }

    fn report(&self, plan: &Plan, book: &Scorebook, out: Option<Folder>) -> Result<()> {
        let standings = &book.standings();
        let (name, conditions, seed) = (plan.name.as_str(), plan.conditions, plan.seed);
        let faults = book.faults().map(|(faults, _)| faults).collect();
        let summary =
            Summary { name, conditions, meter_version: METER_VERSION, seed, standings, faults, games: None };
        out.map(|out| out.finish(&summary)).transpose()?;
        output::warnings(&standings.warnings);
        for (faults, log) in book.faults() {
            eprintln!("{faults}");
            let log = output::without_escapes(&String::from_utf8_lossy(log));
            let lines: Vec<_> = log.lines().collect();
            lines[lines.len().saturating_sub(LAST_LOG_LINES)..]
                .iter()
                .for_each(|line| eprintln!("  | {line:.300}"));
        }
        if self.json {
            return Ok(output::json(&Summary { games: Some(book.games().collect()), ..summary })?);
        }
        Ok(output::standings(standings, &standings.cross_table(book.tally()))?)
    }
}
