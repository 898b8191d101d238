//! Flags that several commands share.

use arena_tournaments::default_jobs;
use arena_tournaments::plan::{Draft, SETTINGS, Setting};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

pub const MAX_JOBS: i64 = 1024;

/// Flags that are each well formed but cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(String);

pub fn wrong_call(cause: impl ToString) -> anyhow::Error {
    WrongCall(cause.to_string()).into()
}

#[derive(Args)]
pub struct Jobs {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(default_jobs, usize::from)
    }
}

/// The settings of a tournament file, as flags: all of them, or only those that bear on one move.
pub struct Settings<const ONE_MOVE: bool>(pub Draft);

impl<const ONE_MOVE: bool> Settings<ONE_MOVE> {
    fn offered() -> impl Iterator<Item = &'static Setting> {
        SETTINGS.iter().filter(|setting| {
            !ONE_MOVE || !["games", "move-limit", "openings", "name", "format", "pace"].contains(&setting.key)
        })
    }
}

impl<const ONE_MOVE: bool> Args for Settings<ONE_MOVE> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::offered().map(|&Setting { key, value_name, help }| {
            let check = move |text: &str| Draft::default().set(key, text).map(|()| text.to_owned());
            Arg::new(key)
                .long(key)
                .value_name(value_name)
                .help(help)
                .required(key == "game")
                .value_parser(check)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ONE_MOVE: bool> FromArgMatches for Settings<ONE_MOVE> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Settings(Draft::default());
        settings.update_from_arg_matches(matches).and(Ok(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let mut given = Self::offered()
            .filter_map(|setting| Some((setting.key, matches.get_one::<String>(setting.key)?)));
        given
            .try_for_each(|(key, text)| self.0.set(key, text))
            .map_err(|cause| clap::Error::raw(ErrorKind::InvalidValue, cause))
    }
}
