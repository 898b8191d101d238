//! `arena match` and `arena tournament run`.

mod field;
mod report;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use arena_sandbox::MemoryBudget;
use arena_tournaments::local::{self, Folder, Scorebook, Shelf};
use arena_tournaments::plan::{Draft, Hosting, Plan};
use arena_tournaments::{BotRef, Host, Schedule, Transcript};
use arena_web::Gallery;
use clap::Args;
use parking_lot::Mutex;

use self::field::Field;
use crate::files::{self, TournamentFile};
use crate::flags::{Jobs, MATCH, Settings, bot_option, bot_options, wrong_call};
use crate::local_bots;
use crate::sandbox_flags::SandboxFlags;
use crate::{output, runtime};

#[derive(Args)]
pub struct Match {
    /// house/NAME, a .wasm file, a project's folder, or exec:COMMAND
    #[arg(value_name = "A", value_parser = local_bots::argument)]
    first: BotRef,
    /// Its opponent, which may be the same bot
    #[arg(value_name = "B", value_parser = local_bots::argument)]
    second: BotRef,
    #[command(flatten)]
    settings: Settings<MATCH>,
    /// For A alone: name, move-time, time, tolerance, folder, files or info.KEY; repeat the flag for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = bot_option)]
    a: Vec<(String, String)>,
    /// The same for B
    #[arg(long, value_name = "KEY=VALUE", value_parser = bot_option)]
    b: Vec<(String, String)>,
    /// The same for both
    #[arg(long, value_name = "KEY=VALUE", value_parser = bot_option)]
    each: Vec<(String, String)>,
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
    /// Resume with the modules that --out has kept, though their files have changed since
    #[arg(long, requires = "out")]
    kept_modules: bool,
    /// Save all that engines are told and write, in this folder
    #[arg(long, value_name = "DIR")]
    transcripts: Option<PathBuf>,
    /// Show the games in a browser, at a free port or with --watch=PORT, until Ctrl-C
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    watch: Option<u16>,
    #[command(flatten)]
    jobs: Jobs,
    /// Check the settings and the bots, estimate games, time and disk, and play nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the games and standings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Match {
    pub fn run(self) -> Result<()> {
        let Settings(mut draft) = self.settings;
        let given = [(self.first, self.a), (self.second, self.b)].map(|(bot, own)| (bot, bot_options(&own)));
        let entries = self.options.opponents(given);
        draft.name.get_or_insert_with(|| format!("{} against {}", entries[0].name(), entries[1].name()));
        (draft.bots, draft.each) = (entries.into(), bot_options(&self.each));
        local_bots::choose_game(&mut draft)?;
        draft.conditions().and(draft.format()).map_err(wrong_call)?;
        let here = Path::new("");
        self.options.play(self.options.plan(draft, here)?, here)
    }
}

impl Run {
    pub fn run(self) -> Result<()> {
        let TournamentFile { draft, folder, .. } = TournamentFile::read(&self.file)?;
        self.options
            .play(self.options.plan(draft, &folder).context(self.file.display().to_string())?, &folder)
    }
}

impl Options {
    fn plan(&self, mut draft: Draft, folder: &Path) -> Result<Plan> {
        draft.seed = draft.seed.or_else(|| self.begun()?.seed());
        let plan = draft.plan(|path| files::named_in_a_plan(&folder.join(path)))?;
        if plan.hosting.bots_per_owner.is_some() && Schedule::most_games(plan.format, plan.bots.len(), 1) == 0
        {
            let cause = "only a server takes entries; list the bots, or use `arena tournament submit`";
            return Err(draft.refuse("bots", cause).into());
        }
        if plan.hosting != Hosting::default() {
            eprintln!(
                "This plays the listed bots now; the start, registration and secrecy are for a server."
            );
        }
        Ok(plan)
    }

    fn play(&self, mut plan: Plan, folder: &Path) -> Result<()> {
        let jobs = self.jobs.count();
        let field = self.field(&plan, folder)?;
        plan.warnings.extend(field.warnings_of_copies(&plan));
        let (plan, Field { contestants, hashes, modules }) = (&Arc::new(plan), field);
        let (host, mut book) = (self.host()?, Scorebook::new(plan.clone()));
        let run = local::Run { plan, contestants: &contestants, host: &host, watch: &|_, _| {} };
        if self.dry_run {
            run.check_memory()?;
            return self.estimate(plan);
        }
        let mut out = self.out.as_ref().map(|path| Folder::open(path, &mut book, &hashes)).transpose()?;
        let shelf = self.shelf()?;
        if let Some(out) = &mut out {
            out.read_games(&mut book, shelf.as_deref())?;
            if !book.is_finished() {
                out.keep_modules(modules)?;
            }
        }

        let progress @ [played, expected] = book.progress();
        self.announce(&book, out.as_ref(), progress);
        let book = Arc::new(Mutex::new(book));
        let gallery = self
            .watch
            .zip(shelf.clone())
            .map(|(port, shelf)| open_gallery(port, book.clone(), shelf))
            .transpose()?;
        let watch =
            &|number, game: &Transcript| gallery.iter().for_each(|gallery| gallery.show(number, game));
        let bar = output::progress_bar(expected.into()).with_position(played.into());
        bar.reset_eta();
        local::Run { watch, ..run }.play(jobs, &book, |book, number, record| {
            if let Some(out) = &mut out {
                out.append(number, book.players(number, &record.transcript), record)?;
            }
            shelf.iter().try_for_each(|shelf| shelf.put(number, record))?;
            gallery.iter().for_each(|gallery| gallery.finish(number));
            report::show_progress(&bar, book);
            anyhow::Ok(())
        })?;
        bar.finish_and_clear();
        self.report(&book.lock(), &hashes, out, shelf.as_deref())?;
        if gallery.is_some() {
            runtime::block_on(async {
                let stop = runtime::stop_signal()?;
                eprintln!("The games stay on view until Ctrl-C.");
                stop.await;
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Only if the games will be printed or shown.
    fn shelf(&self) -> Result<Option<Arc<Shelf>>> {
        let folder = self.out.clone().unwrap_or_else(std::env::temp_dir);
        Ok((self.json || self.watch.is_some()).then(|| Shelf::new_in(&folder).map(Arc::new)).transpose()?)
    }

    fn host(&self) -> Result<Host> {
        if let Some(folder) = self.transcripts.as_ref().filter(|_| !self.dry_run) {
            std::fs::create_dir_all(folder)
                .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        }
        Ok(Host {
            memory: MemoryBudget::new(self.sandbox.memory_bytes()),
            transcripts: self.transcripts.clone(),
        })
    }
}

fn open_gallery(port: u16, book: Arc<Mutex<Scorebook>>, shelf: Arc<Shelf>) -> Result<Arc<Gallery>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot use port {port} for --watch"))?;
    eprintln!("Watch at http://{}", listener.local_addr()?);
    Ok(Gallery::open(listener, book, shelf)?)
}
