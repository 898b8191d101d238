//! What an organizer does to a tournament on a server.

use anyhow::Result;
use arena_tournaments::plan::Amendment;
use clap::Args;
use serde_json::{Value, json};

use super::argument::TournamentArgument;
use super::status;
use crate::output;

#[derive(Args)]
pub struct AddRounds {
    #[command(flatten)]
    argument: TournamentArgument,
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

#[derive(Args)]
pub struct EntrantAction {
    #[command(flatten)]
    argument: TournamentArgument,
    /// Its name in the standings
    bot: String,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("what").required(true).multiple(true))]
pub struct Change {
    #[command(flatten)]
    argument: TournamentArgument,
    /// Its title
    #[arg(long, group = "what")]
    name: Option<String>,
    /// A time such as "2027-01-15 18:00 Europe/Berlin", or none; a start at the deadline moves with it
    #[arg(long, value_name = "TIME", group = "what")]
    deadline: Option<String>,
    /// A time, or manual; for a nightly tournament, such as "nightly 02:00 UTC"
    #[arg(long, value_name = "TIME", group = "what")]
    start: Option<String>,
    /// Whether each row of its roster has its own link, or all share one
    #[arg(long, value_parser = ["personal", "shared"], group = "what")]
    roster_links: Option<String>,
}

impl Change {
    pub fn run(self) -> Result<()> {
        let Change { argument, name, deadline, start, roster_links } = self;
        let client = argument.writer()?;
        let tournament = client
            .patch_json(&argument.path(""), &json!(Amendment { name, deadline, start, roster_links }))?;
        output::json_or_line(argument.json, &tournament, status::headline(&client, &tournament))
    }
}

/// An action that takes no details.
pub fn run(argument: &TournamentArgument, verb: &str) -> Result<()> {
    act(argument, verb, json!({}))
}

impl AddRounds {
    pub fn run(self) -> Result<()> {
        act(&self.argument, "rounds", json!({"rounds": self.rounds}))
    }
}

impl EntrantAction {
    pub fn run(self, verb: &str) -> Result<()> {
        act(&self.argument, verb, json!({"name": self.bot}))
    }
}

fn act(argument: &TournamentArgument, verb: &str, details: Value) -> Result<()> {
    let client = argument.writer()?;
    let tournament = client.post_json(&argument.path(&format!("/{verb}")), &details)?;
    if details.get("name").is_some() && !argument.json {
        return status::print(&client, &tournament);
    }
    output::json_or_line(argument.json, &tournament, status::headline(&client, &tournament))
}
