//! A warning for work that is tried again and again, so that a long outage does not flood the log.

use std::fmt::Display;
use std::time::{Duration, Instant};

const REPEAT_AFTER: Duration = Duration::from_secs(60);

pub struct Complaints {
    /// What follows "cannot".
    task: &'static str,
    /// The last one, while the work fails.
    told: Option<(String, Instant)>,
}

impl Complaints {
    pub const fn about(task: &'static str) -> Complaints {
        Complaints { task, told: None }
    }

    /// Logs a new cause at once, the same one once a minute, and the first success after a failure.
    pub fn note<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        let cause = match outcome {
            Ok(value) => {
                if self.told.take().is_some() {
                    tracing::warn!("can {} again", self.task);
                }
                return Some(value);
            }
            Err(error) => error.to_string(),
        };
        if self.told.as_ref().is_none_or(|(told, at)| *told != cause || at.elapsed() > REPEAT_AFTER) {
            tracing::warn!("cannot {}: {cause}", self.task);
            self.told = Some((cause, Instant::now()));
        }
        None
    }
}
