//! What one socket is told of a tournament: only the fragments that changed, and a large fragment less often.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde_json::json;

use super::view::{OverviewHead, TournamentSnapshot};
use crate::shared::templates::Fragments;

/// For each fragment.
const BYTES_PER_SECOND: f64 = 20_000.0;

#[derive(Default)]
pub struct UpdateThrottle {
    head: Option<OverviewHead>,
    /// Each fragment as the page has it, and when it may be sent again.
    sent: HashMap<&'static str, (Arc<str>, Instant)>,
    next_due: Option<Instant>,
}

impl UpdateThrottle {
    /// The last snapshot holds nothing back.
    pub fn next_update(
        &mut self,
        TournamentSnapshot { head, fragments }: &TournamentSnapshot,
        now: Instant,
    ) -> Option<String> {
        let (mut changed, mut held) = (Fragments::new(), Vec::new());
        for (&name, html) in fragments {
            match self.sent.get(name) {
                Some((had, _)) if had == html => {}
                Some(&(_, due)) if now < due && !head.is_finished => held.push(due),
                _ => {
                    let rest = Duration::from_secs_f64(html.len() as f64 / BYTES_PER_SECOND);
                    self.sent.insert(name, (html.clone(), now + rest));
                    changed.insert(name, html.clone());
                }
            }
        }
        self.next_due = held.into_iter().min();
        let is_new = self.head.replace(head.clone()).as_ref() != Some(head) || !changed.is_empty();
        is_new.then(|| {
            let mut message = json!(head);
            message["parts"] = json!(changed);
            message.to_string()
        })
    }

    /// When a fragment that was held back may go.
    pub fn next_due(&self) -> Option<Instant> {
        self.next_due
    }
}

#[test]
fn a_large_fragment_waits_its_turn_unless_it_is_the_last() {
    let (mut throttle, start) = (UpdateThrottle::default(), Instant::now());
    let mut sent = |digit: &str, seconds, is_finished| {
        let fragments = [("large", digit.repeat(100_000).into()), ("small", digit.into())].into();
        let snapshot =
            TournamentSnapshot { head: OverviewHead { is_finished, ..OverviewHead::default() }, fragments };
        let update = throttle.next_update(&snapshot, start + Duration::from_secs(seconds))?;
        let message: serde_json::Value = serde_json::from_str(&update).unwrap();
        Some(message["parts"].as_object()?.keys().cloned().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(sent("1", 0, false).unwrap(), "large small");
    assert_eq!(sent("1", 1, false), None);
    assert_eq!(sent("2", 2, false).unwrap(), "small");
    assert_eq!(sent("2", 5, false).unwrap(), "large");
    assert_eq!(sent("3", 6, true).unwrap(), "large small");
}
