//! Running a compiler, and saying how to get one that is missing.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Error, Result, anyhow, ensure};

pub(super) struct BuildTool {
    pub name: &'static str,
    pub apt: &'static str,
    pub brew: &'static str,
    pub otherwise: &'static str,
}

/// What it prints is no result of ours, so all of it goes to standard error.
pub(super) fn command(program: &str, arguments: &[&str], folder: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .stderr(io::stderr());
    command
}

impl BuildTool {
    pub fn missing(&self) -> Error {
        let BuildTool { name, apt, brew, otherwise } = self;
        let usual = if cfg!(target_os = "macos") { brew } else { apt };
        anyhow!("{name} is missing. Install it, and try again:\n    {usual}\nOn another system, {otherwise}")
    }

    pub fn run(&self, command: &mut Command) -> Result<()> {
        self.output(command).map(drop)
    }

    pub fn output(&self, command: &mut Command) -> Result<Vec<u8>> {
        let program = command.get_program().display().to_string();
        let Output { status, stdout, .. } = command.output().map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => self.missing(),
            _ => anyhow!("cannot run {program}: {cause}"),
        })?;
        ensure!(status.success(), "the build failed; {program} says why above");
        Ok(stdout)
    }
}
