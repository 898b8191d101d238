//! When to renew a lease. That is also how its holder learns that the work is no longer wanted.

use std::time::Duration;

use arena_store::{LEASE, Store, ThrottledWarning, Wakeup, Wakeups};

const LEAST_PAUSE: Duration = Duration::from_millis(500);

pub(crate) struct LeaseRenewal {
    wakeups: Wakeups,
    warning: ThrottledWarning,
    has_failed: bool,
}

impl LeaseRenewal {
    /// `hint` is sent when the work may have been called off.
    pub fn new(store: &Store, hint: Wakeup) -> LeaseRenewal {
        LeaseRenewal {
            wakeups: store.wakeups(hint),
            warning: ThrottledWarning::about("renew a lease"),
            has_failed: false,
        }
    }

    pub async fn due(&mut self) {
        tokio::time::sleep(LEAST_PAUSE).await;
        if !self.has_failed {
            self.wakeups.wait(LEASE / 4 - LEAST_PAUSE).await;
        }
    }

    pub fn note<T>(&mut self, renewal: arena_store::Result<T>) -> Option<T> {
        self.has_failed = renewal.is_err();
        self.warning.note(renewal)
    }
}
