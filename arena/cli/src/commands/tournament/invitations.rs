//! A private tournament's links and members.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use super::argument::TournamentArgument;
use crate::client::percent_encoded;
use crate::output;

#[derive(Args)]
pub struct Links {
    #[command(flatten)]
    argument: TournamentArgument,
    /// Revoke them first, and make new ones; those who have joined stay
    #[arg(long)]
    renew: bool,
    /// Only this row's; renewing it takes the row from whoever has it
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    roster_id: Option<String>,
}

impl Links {
    pub fn run(self) -> Result<()> {
        let client = self.argument.writer()?;
        let answer = match self.renew {
            true => client.post_json(&self.argument.path("/links"), &json!({"roster_id": self.roster_id}))?,
            false => client.get(&self.argument.path("/roster"))?,
        };
        if self.argument.json {
            return output::json(&answer);
        }
        let shared = answer["link"].as_str().filter(|_| self.roster_id.is_none());
        if let Some(link) = shared {
            return output::line(link);
        }
        let is_asked = |line: &&Value| {
            let id = line["id"].as_str().unwrap_or_default().to_lowercase();
            line["link"].is_string() && self.roster_id.as_ref().is_none_or(|asked| asked.to_lowercase() == id)
        };
        let lines: Vec<_> = answer["roster"].as_array().into_iter().flatten().filter(is_asked).collect();
        for line in &lines {
            output::line(
                ["id", "name", "link"].map(|field| line[field].as_str().unwrap_or_default()).join("\t"),
            )?;
        }
        if lines.is_empty() {
            eprintln!("There is no link to hand out: the tournament is public, or no such row is free.");
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Remove {
    #[command(flatten)]
    argument: TournamentArgument,
    /// The name of their account
    user: String,
}

impl Remove {
    pub fn run(self) -> Result<()> {
        let Remove { argument, user } = self;
        argument.writer()?.delete(&argument.path(&format!("/members/{}", percent_encoded(&user))))?;
        output::json_or_line(argument.json, &json!({"removed": user}), format!("{user} is removed."))
    }
}
