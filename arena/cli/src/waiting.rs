//! Waiting for a tournament on a server, through any restart of it.

use std::time::{Duration, Instant};

use anyhow::Result;
use arena_tournaments::Faults;
use serde::Deserialize;
use serde_json::Value;

use crate::client::{Client, ClientError};
use crate::output;

const POLL: Duration = Duration::from_millis(300);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
/// How long a server may be away, for a restart or an upgrade.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

/// The tournament as the API describes it at its end.
pub fn until_finished(client: &Client, id: i64) -> Result<Value, ClientError> {
    let path = format!("tournaments/{id}");
    let mut tournament = get_patiently(client, &path)?;
    let bar = output::progress_bar(tournament["game_count"].as_u64().unwrap_or_default());
    while tournament["status"] == "running" {
        bar.set_position(tournament["played"].as_u64().unwrap_or_default());
        std::thread::sleep(POLL);
        tournament = get_patiently(client, &path)?;
    }
    bar.finish_and_clear();
    Ok(tournament)
}

pub fn tell_faults(client: &Client, tournament: &Value) -> Result<()> {
    for faults in Vec::<Faults>::deserialize(&tournament["faults"])? {
        let told = format!("{faults}\n  See {}/games/{}", client.page_of(tournament), faults.first_game);
        eprintln!("{}", output::without_escapes(&told));
    }
    Ok(())
}

pub fn get_patiently(client: &Client, path: &str) -> Result<Value, ClientError> {
    let began = Instant::now();
    let mut answer = client.get(path);
    if let Err(ClientError::Unavailable(_)) = answer {
        eprintln!("The arena is not answering; waiting for it to come back");
    }
    while matches!(answer, Err(ClientError::Unavailable(_))) && began.elapsed() < PATIENCE {
        std::thread::sleep(RETRY_PAUSE);
        answer = client.get(path);
    }
    answer
}
