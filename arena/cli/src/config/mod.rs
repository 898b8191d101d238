//! The configuration file of `serve`, `worker` and `admin`.
//!
//! Its keys are the flags of `serve` and `worker`, and its values become those flags' defaults. So each setting
//! is defined once, and a variable overrides the file as a flag overrides both.

mod file;
mod paths;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Arg, ArgMatches, Args, Command, Parser};
use file::FlagValues;
use paths::usual_file;
pub use paths::{cache_folder, config_folder};

use crate::usage::usage_error;

#[derive(Args)]
pub struct ConfigFile {
    /// Settings, as TOML [default: arena.toml in the platform's configuration folder, or else in /etc/arena]
    #[arg(long, value_name = "FILE", env = "ARENA_CONFIG_FILE")]
    pub config: Option<PathBuf>,
}

/// Exits as clap does if the call is wrong.
pub fn parse<P: Parser>() -> Result<P> {
    let command = change_args(P::command(), &ignore_blank_variable);
    let mut matches = matches_of(command.clone());
    if let Some(settings) = settings_for(&command, &matches)? {
        let with_default = |arg: Arg| match arg.get_long().and_then(|key| settings.get(key)) {
            // Clap keeps only static text, and these last as long as the process anyway.
            Some(values) => arg.default_values(values.iter().map(|value| &*value.clone().leak())),
            None => arg,
        };
        matches = matches_of(change_args(command, &with_default));
    }
    Ok(P::from_arg_matches(&matches)?)
}

fn matches_of(command: Command) -> ArgMatches {
    command.try_get_matches().unwrap_or_else(|error| {
        // Clap repeats a wrong argument, which may be a file's name, among its own colours.
        if error.use_stderr()
            && std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control))
        {
            eprint!("{}", error.render());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

fn settings_for(command: &Command, matches: &ArgMatches) -> Result<Option<FlagValues>> {
    let (section, given) = match matches.subcommand() {
        Some((name @ ("serve" | "worker"), given)) => (name, given),
        Some(("admin", task)) => ("serve", task.subcommand().map_or(task, |(_, given)| given)),
        _ => return Ok(None),
    };
    let Some(path) = given.get_one::<PathBuf>("config").cloned().or_else(usual_file) else { return Ok(None) };
    let mut settings = file::read(&path, command, section)
        .map_err(|cause| usage_error(format!("{}: {cause}", path.display())))?;
    if section == "serve" && given.value_source("data").is_some() {
        settings.remove("database-url");
    }
    settings.insert("config".into(), vec![path.display().to_string()]);
    Ok(Some(settings))
}

/// Containers and unit files often leave a variable set to nothing.
fn ignore_blank_variable(arg: Arg) -> Arg {
    let value = arg.get_env().and_then(std::env::var_os);
    if value.is_some_and(|value| value.to_string_lossy().trim().is_empty()) { arg.env(None) } else { arg }
}

fn change_args(command: Command, change: &impl Fn(Arg) -> Arg) -> Command {
    command.mut_args(change).mut_subcommands(|subcommand| change_args(subcommand, change))
}
