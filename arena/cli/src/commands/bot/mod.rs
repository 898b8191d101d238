//! A bot author's commands.

mod ask;
mod check;
mod new;
mod push;
mod serve;
mod subject;

use std::path::PathBuf;

use anyhow::Result;
use arena_sandbox::sha256;
use clap::{Args, Subcommand};
use serde_json::json;

use crate::output;
use crate::project::Project;
use crate::sandbox_flags::ModuleLimit;

#[derive(Subcommand)]
pub enum Bot {
    /// Write a new bot's project
    New(new::New),
    /// Compile a project, and print the module's path
    Build(Build),
    /// Play a short game with each colour, as an upload must
    Check(Box<check::Check>),
    /// Ask a bot for one move
    Ask(Box<ask::Ask>),
    /// Upload a bot, and have it rated
    Push(push::Push),
    /// Run a bot as a Gomocup or NBoard engine, on standard input and output
    Serve(Box<serve::Serve>),
}

#[derive(Args)]
pub struct Build {
    /// The project
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limit: ModuleLimit,
}

impl Bot {
    pub fn run(self) -> Result<()> {
        match self {
            Bot::New(command) => command.run(),
            Bot::Build(command) => command.run(),
            Bot::Check(command) => command.run(),
            Bot::Ask(command) => command.run(),
            Bot::Push(command) => command.run(),
            Bot::Serve(command) => command.run(),
        }
    }
}

impl Build {
    fn run(self) -> Result<()> {
        let path = Project::open(&self.folder)?.build(self.limit.bytes())?;
        if !self.json {
            return Ok(output::line(path.display())?);
        }
        let module = std::fs::read(&path)?;
        Ok(output::json(
            &json!({"module": path.display().to_string(), "size": module.len(), "sha256": sha256(&module)}),
        )?)
    }
}
