//! Asking again while a server is away.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::api::{Client, ClientError};

const RETRY_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(10);
/// How long a server may be away, for a restart or an upgrade.
const LONGEST_ABSENCE: Duration = Duration::from_secs(30 * 60);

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
