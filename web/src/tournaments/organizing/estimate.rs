//! The dry run's answer, in the reader's language.

use arena_playing::default_jobs;
use arena_tournaments::limits::{MAX_BOTS, MAX_GAMES};
use arena_tournaments::plan::{Openings, Plan, StartTime, Storage};
use chrono::Utc;
use serde_json::{Value, json};

use crate::shared::game::conditions;
use crate::shared::language::Language;

/// With open registration, where neither the organizer nor a roster says how many.
const USUAL_ENTRIES: usize = 20;

/// `queue_quota` is how many games the organizer may have waiting.
pub fn values(plan: &Plan, expected_entries: Option<usize>, queue_quota: i32, language: Language) -> Value {
    let hosting = &plan.hosting;
    let entries = hosting.bots_per_owner.map_or(0, |each| {
        let by_roster = Some(hosting.roster.len() * each as usize).filter(|&count| count > 0);
        expected_entries.or(by_roster).unwrap_or(USUAL_ENTRIES)
    });
    let bots = plan.bots.len().saturating_add(entries).min(MAX_BOTS);
    let workload = plan.workload(bots, default_jobs(), Storage::Database);
    let most = u64::from(MAX_GAMES.min(queue_quota.unsigned_abs()));
    let too_many =
        (workload.most_games > most).then(|| language.say("plan-past-quota", json!({"most": most})));
    json!({
        "workload": workload,
        "entries": entries,
        "time": duration(workload.seconds, language),
        "megabytes": format!("{:.1}", (workload.bytes as f64 / 1e6).max(0.1)),
        "variant": conditions::variant(plan.conditions.variant, language),
        "limits": conditions::limits(&plan.conditions, language),
        "deadline": hosting.deadline,
        "starts_now": hosting.start == StartTime::Now,
        "starts_at": match hosting.start {
            StartTime::At(moment) => Some(moment),
            StartTime::Nightly(time) => Some(time.next_after(Utc::now())),
            StartTime::Now | StartTime::Manual => None,
        },
        "people": hosting.roster.len(),
        "openings": match &plan.openings {
            Openings::Listed(lines) => lines.iter().filter(|moves| !moves.is_empty()).count(),
            Openings::Book | Openings::Random => 0,
        },
        "warnings": plan.warnings.iter().cloned().chain(too_many).collect::<Vec<_>>(),
    })
}

fn duration(seconds: f64, language: Language) -> String {
    let units = [(86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    language.say(&format!("plan-{unit}"), json!({"count": (seconds / size).ceil() as u64}))
}
