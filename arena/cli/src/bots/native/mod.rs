//! `exec:COMMAND`. Only this crate can start a process for a bot, and a server's crates do not depend on it.

mod process;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use arena_players::{EnginePlayer, Player, PlayerFactory, PlayerSetup};
use arena_referee::Span;
use arena_tournaments::sha256;
use process::EngineProcess;

/// Pipes and the scheduler take time that an engine cannot see.
pub const USUAL_TOLERANCE: Span = Span(Duration::from_millis(100));

#[derive(Clone)]
pub struct NativeEngine {
    program: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
    answers_about: Arc<OnceLock<bool>>,
}

impl NativeEngine {
    /// The command is split into words as by a shell, but no shell runs it. `folder` counts from `base`.
    pub fn find(command: &str, folder: Option<&str>, base: &Path) -> Result<NativeEngine> {
        let start = std::path::absolute(Path::new(".").join(base).join(folder.unwrap_or(".")))?;
        ensure!(start.is_dir(), "there is no folder {}", start.display());
        let words =
            if start.join(command).is_file() { Some(vec![command.into()]) } else { shlex::split(command) };
        let mut words = words.context("a quote in the command is not closed")?.into_iter();
        let (name, arguments): (_, Vec<_>) = (words.next().context("the command is empty")?, words.collect());
        let program = locate(&name, &start)?;
        // Engines look for their files in their own folder, but an argument may be a path from ours.
        let runs_in_its_own_folder = folder.is_none() && arguments.is_empty() && name.contains('/');
        let folder = program.parent().filter(|_| runs_in_its_own_folder).map_or(start, Path::to_owned);
        Ok(NativeEngine { program, arguments, folder, answers_about: Arc::default() })
    }

    /// Of its program, and of the script or other file that its first argument may name.
    pub fn sha256(&self) -> String {
        let script =
            self.arguments.first().map(|argument| self.folder.join(argument)).filter(|path| path.is_file());
        let contents = std::iter::once(&self.program).chain(&script).flat_map(fs::read);
        sha256(&contents.collect::<Vec<_>>().concat())
    }
}

fn locate(name: &str, start: &Path) -> Result<PathBuf> {
    let can_run = |path: &PathBuf| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let on_path = std::env::var_os("PATH").filter(|_| !name.contains('/')).unwrap_or_default();
    let (here, mut elsewhere) =
        (start.join(name), std::env::split_paths(&on_path).map(|folder| folder.join(name)));
    match elsewhere.find(|path| path.is_absolute() && can_run(path)) {
        Some(found) => Ok(found),
        None if can_run(&here) => Ok(here),
        None if here.is_file() => {
            bail!("{name} may not be run; allow it with `chmod +x`, or name its interpreter first")
        }
        None => bail!(
            "there is no program {name} in {}{}",
            start.display(),
            if name.contains('/') { "" } else { " or on PATH" }
        ),
    }
}

impl PlayerFactory for NativeEngine {
    /// It is told the limit, and trusted to keep it.
    fn most_memory(&self, limit: u64) -> u64 {
        limit
    }

    fn is_engine(&self) -> bool {
        true
    }

    fn can_be_metered(&self) -> bool {
        false
    }

    fn player(&self, setup: PlayerSetup) -> Box<dyn Player> {
        let NativeEngine { program, arguments, folder, answers_about } = self.clone();
        Box::new(EnginePlayer::new(setup, move |_| {
            let mut command = Command::new(&program);
            Ok(Box::new(EngineProcess::start(
                command.args(&arguments).current_dir(&folder),
                answers_about.clone(),
            )?))
        }))
    }
}
