use std::time::Duration;

use anyhow::{Context, Result, ensure};
use arena_tournaments::Standings;
use clap::Args;
use indicatif::HumanDuration;
use serde::Deserialize;
use serde_json::Value;

use super::argument::TournamentArgument;
use crate::client::{Client, polling};
use crate::output;

#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    argument: TournamentArgument,
    /// Wait for the end, and fail if it is cancelled or held up by games set aside
    #[arg(long)]
    wait: bool,
}

impl Status {
    pub fn run(self) -> Result<()> {
        let client = self.argument.reader()?;
        let mut tournament = client.get(&self.argument.path(""))?;
        if self.wait {
            tournament = until_over(&client, self.argument.id(), &tournament)?;
        }
        if self.argument.json {
            output::json(&tournament)?
        } else {
            print(&client, &tournament)?
        }
        if self.wait { refuse_unfinished(&tournament) } else { Ok(()) }
    }
}

pub fn until_over(client: &Client, id: i64, tournament: &Value) -> Result<Value> {
    ensure!(
        tournament["nightly"].is_null() || tournament["status"] == "cancelled",
        "a nightly tournament has no end to wait for; `arena tournament list --series {id}` shows its nights"
    );
    polling::until_finished(client, id)
        .with_context(|| format!("no longer waiting for {}", client.page_of(tournament)))
}

pub fn refuse_unfinished(tournament: &Value) -> Result<()> {
    ensure!(
        !polling::is_held_up(tournament),
        "the tournament cannot end, since the games that are left are set aside; see `arena tournament status {}`",
        tournament["id"]
    );
    ensure!(
        tournament["status"] != "cancelled",
        "the tournament was cancelled after {} games",
        tournament["played"]
    );
    Ok(())
}

pub fn print(client: &Client, tournament: &Value) -> Result<()> {
    output::line(headline(client, tournament))?;
    invitation(client, tournament).map_or(Ok(()), output::line)?;
    if tournament["started_at"].is_null() {
        let entrants = tournament["entrants"].as_array().into_iter().flatten();
        let names: Vec<_> = entrants.filter_map(|entrant| entrant["name"].as_str()).collect();
        let names = if names.is_empty() { "none yet".into() } else { names.join(", ") };
        return output::line(format_args!("Bots: {names}"));
    }
    output::line("")?;
    print_problems(client, tournament)?;
    standings(tournament)
}

/// For the organizer of a private tournament.
pub fn invitation(client: &Client, tournament: &Value) -> Option<String> {
    let is_for_a_roster = tournament["is_private"] == true && tournament["invite_code"].is_null();
    if is_for_a_roster && tournament["takes_entries"] == true && !tournament["seed"].is_null() {
        return Some(format!(
            "Each person has their own link: see `arena tournament links {}`",
            tournament["id"]
        ));
    }
    Some(format!(
        "Invite link: {}/join?code={}",
        client.page_of(tournament),
        tournament["invite_code"].as_str()?
    ))
}

pub fn print_problems(client: &Client, tournament: &Value) -> Result<()> {
    output::warnings(&Vec::deserialize(&tournament["warnings"])?);
    polling::print_faults(client, tournament)
}

pub fn standings(tournament: &Value) -> Result<()> {
    let cross = Vec::deserialize(&tournament["cross_table"]).unwrap_or_default();
    output::standings(&Standings::deserialize(tournament)?, &cross)
}

/// Its name, how far it is and what comes next, with its page on a second line.
pub fn headline(client: &Client, tournament: &Value) -> String {
    let text = |field: &str| tournament[field].as_str();
    let is_early = tournament["started_at"].is_null();
    let parts = [
        text("status").map(str::to_owned),
        (!is_early).then(|| format!("{} of {} games played", tournament["played"], tournament["game_count"])),
        tournament["set_aside"]["count"]
            .as_u64()
            .filter(|&count| count > 0)
            .map(|count| format!("{count} set aside")),
        tournament["seconds_left"]
            .as_u64()
            .map(|left| format!("about {} left", HumanDuration(Duration::from_secs(left)))),
        text("nightly").map(|time| format!("nightly at {time}")),
        text("starts_at")
            .filter(|_| is_early && text("status") == Some("scheduled"))
            .map(|at| format!("starts at {at}")),
        (tournament["takes_entries"] == true).then(|| {
            text("deadline").map_or("takes entries".into(), |at| format!("takes entries until {at}"))
        }),
        (is_early && tournament["takes_entries"] == false && tournament["finished_at"].is_null())
            .then(|| text("deadline").map(|at| format!("entries closed and versions froze at {at}")))
            .flatten(),
        text("hitch").map(|cause| format!("did not start, since {cause}")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    format!("{}: {}\n{}", text("name").unwrap_or_default(), parts.join(", "), client.page_of(tournament))
}
