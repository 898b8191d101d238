//! What an organizer does to a tournament on a server.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::status;
use super::target::Target;
use crate::output;

#[derive(Args)]
pub struct Simple {
    #[command(flatten)]
    target: Target,
}

#[derive(Args)]
pub struct AddRounds {
    #[command(flatten)]
    target: Target,
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

#[derive(Args)]
pub struct OfEntrant {
    #[command(flatten)]
    target: Target,
    /// Its name in the standings
    bot: String,
}

impl Simple {
    pub fn run(self, verb: &str) -> Result<()> {
        act(&self.target, verb, json!({}))
    }
}

impl AddRounds {
    pub fn run(self) -> Result<()> {
        act(&self.target, "rounds", json!({"rounds": self.rounds}))
    }
}

impl OfEntrant {
    pub fn run(self, verb: &str) -> Result<()> {
        act(&self.target, verb, json!({"name": self.bot}))
    }
}

fn act(target: &Target, verb: &str, details: Value) -> Result<()> {
    let client = target.writer()?;
    let tournament = client.post_json(&target.path(&format!("/{verb}")), &details)?;
    match details.get("name") {
        _ if target.json => Ok(output::json(&tournament)?),
        Some(_) => status::print(&client, &tournament),
        None => Ok(output::line(status::headline(&client, &tournament))?),
    }
}
