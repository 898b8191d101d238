//! A warning for work that is tried again and again, so that a long outage does not flood the log.

use std::fmt::Display;
use std::time::{Duration, Instant};

const REPEAT_AFTER: Duration = Duration::from_secs(60);

pub struct Complaints {
    /// What follows "cannot".
    task: &'static str,
    /// The last minute's, while the work fails. One outage may give several causes in turn.
    told: Vec<(String, Instant)>,
}

impl Complaints {
    pub const fn about(task: &'static str) -> Complaints {
        Complaints { task, told: Vec::new() }
    }

    /// Logs a new cause at once, the same one once a minute, and the first success after a failure.
    pub fn note<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        let cause = match outcome {
            Ok(value) => {
                if !std::mem::take(&mut self.told).is_empty() {
                    tracing::warn!("can {} again", self.task);
                }
                return Some(value);
            }
            Err(error) => error.to_string(),
        };
        self.told.retain(|(_, at)| at.elapsed() < REPEAT_AFTER);
        if self.told.iter().all(|(told, _)| *told != cause) {
            tracing::warn!("cannot {}: {cause}", self.task);
            self.told.push((cause, Instant::now()));
        }
        None
    }
}
