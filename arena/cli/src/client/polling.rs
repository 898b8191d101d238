//! Waiting for a server that is away, and for a tournament on it.

use std::time::{Duration, Instant};

use anyhow::Result;
use arena_tournaments::FaultLosses;
use serde::Deserialize;
use serde_json::Value;

use super::api::{Client, ClientError};
use crate::output;

const POLL: Duration = Duration::from_millis(300);
const POLL_UNLESS_RUNNING: Duration = Duration::from_secs(1);
const LONGEST_POLL: Duration = Duration::from_secs(10);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// How long a server may be away, for a restart or an upgrade.
const LONGEST_ABSENCE: Duration = Duration::from_secs(30 * 60);

/// The tournament as the API describes it once it is finished or cancelled, or has only games left that are set aside.
pub fn until_finished(client: &Client, id: i64) -> Result<Value, ClientError> {
    until(client, id, |tournament| tournament["status"] == "finished" || tournament["status"] == "cancelled")
}

pub fn is_held_up(tournament: &Value) -> bool {
    tournament["set_aside"]["is_holding_up"] == true
}

/// The games that are set aside, if there are any, with their causes and what to do.
fn set_aside(tournament: &Value) -> Option<String> {
    let count = tournament["set_aside"]["count"].as_u64().filter(|&count| count > 0)?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let games = tournament["set_aside"]["games"].as_array()?.iter().map(|game| {
        let [first, second, cause] = [&game["bots"][0], &game["bots"][1], &game["cause"]].map(text);
        format!("  Game {}, {first} against {second}: {cause}\n", game["number"])
    });
    Some(format!(
        "Set aside after failing on the arena's machines: {count} of the games.\n{}  \
         The organizer can play them again with `arena tournament retry {}`, or disqualify a bot",
        games.collect::<String>(),
        tournament["id"]
    ))
}

/// The tournament as the API describes it once `is_reached` says so, or it can get no further.
pub fn until(client: &Client, id: i64, is_reached: fn(&Value) -> bool) -> Result<Value, ClientError> {
    let (path, bar, mut told) = (format!("tournaments/{id}"), output::progress_bar(0), "running".to_owned());
    let mut had_set_aside = false;
    loop {
        let began = Instant::now();
        let tournament = get_with_retries(client, &path)?;
        let status = tournament["status"].as_str().unwrap_or_default();
        if is_reached(&tournament) || is_held_up(&tournament) {
            bar.finish_and_clear();
            return Ok(tournament);
        }
        if status != told {
            let cause_of_delay =
                tournament["hitch"].as_str().map(|cause| format!(": {cause}")).unwrap_or_default();
            bar.suspend(|| eprintln!("It is {status}{cause_of_delay}"));
            told = status.into();
        }
        let aside = set_aside(&tournament);
        if let (false, Some(aside)) = (std::mem::replace(&mut had_set_aside, aside.is_some()), aside) {
            bar.suspend(|| eprintln!("{aside}"));
        }
        bar.set_length(tournament["game_count"].as_u64().unwrap_or_default());
        bar.set_position(tournament["played"].as_u64().unwrap_or_default());
        // A large table is slow to make, and is asked for less often.
        let pause = if status == "running" { POLL } else { POLL_UNLESS_RUNNING };
        std::thread::sleep((4 * began.elapsed()).clamp(pause, LONGEST_POLL));
    }
}

pub fn print_faults(client: &Client, tournament: &Value) -> Result<()> {
    set_aside(tournament).inspect(|aside| eprintln!("{aside}"));
    for faults in Vec::<FaultLosses>::deserialize(&tournament["faults"])? {
        eprintln!("{faults}\n  See {}/games/{}", client.page_of(tournament), faults.first_game);
    }
    Ok(())
}

pub fn get_with_retries(client: &Client, path: &str) -> Result<Value, ClientError> {
    with_retries(LONGEST_ABSENCE, || client.get(path))
}

/// For a request that does no harm if it arrives twice.
pub fn with_retries(
    timeout: Duration,
    ask: impl Fn() -> Result<Value, ClientError>,
) -> Result<Value, ClientError> {
    let mut answer = ask();
    let (began, mut pause) = (Instant::now(), RETRY_PAUSE);
    if let Err(ClientError::Unavailable(_)) = answer {
        eprintln!("The arena is not answering; waiting for it to come back");
    }
    while matches!(answer, Err(ClientError::Unavailable(_))) && began.elapsed() < timeout {
        std::thread::sleep(pause);
        (answer, pause) = (ask(), LONGEST_PAUSE.min(pause.mul_f32(1.2)));
    }
    answer
}
