//! A warning for work that is tried again and again, so that a long outage does not flood the log.

use std::fmt::Display;
use std::time::{Duration, Instant};

const REPEAT_AFTER: Duration = Duration::from_secs(60);

pub struct ThrottledWarning {
    /// What follows "cannot".
    task: &'static str,
    /// The last minute's, while the work fails. One outage may give several causes in turn.
    logged: Vec<(String, Instant)>,
}

impl ThrottledWarning {
    pub const fn about(task: &'static str) -> ThrottledWarning {
        ThrottledWarning { task, logged: Vec::new() }
    }

    /// Logs a new cause at once, the same one once a minute, and the first success after a failure.
    pub fn note<T>(&mut self, outcome: Result<T, impl Display>) -> Option<T> {
        let cause = match outcome {
            Ok(value) => {
                if !std::mem::take(&mut self.logged).is_empty() {
                    tracing::warn!("can {} again", self.task);
                }
                return Some(value);
            }
            Err(error) => error.to_string(),
        };
        self.logged.retain(|(_, at)| at.elapsed() < REPEAT_AFTER);
        if self.logged.iter().all(|(logged, _)| *logged != cause) {
            tracing::warn!("cannot {}: {cause}", self.task);
            self.logged.push((cause, Instant::now()));
        }
        None
    }
}
