//! A game and its conditions in words.

use arena_referee::ClockKind;
use arena_rules::Variant;
use arena_tournaments::Conditions;
use serde_json::json;

use crate::language::Language;

pub fn variant(variant: Variant, language: Language) -> String {
    let title = language.word(&format!("title-{}", variant.game()));
    if variant.game().sizes().len() > 1 { format!("{title} {0}×{0}", variant.size()) } else { title }
}

/// The clock, and whatever else is not as usual.
pub fn limits(conditions: &Conditions, language: Language) -> String {
    let Conditions { time, clock, startup_time, memory_mib, move_limit, .. } = *conditions;
    let parts = [
        time.bank.map(|bank| bank.to_string()),
        time.move_time.map(|limit| language.say("limit-move-time", json!({"time": limit}))),
        Some(language.word(if clock == ClockKind::Metered { "clock-metered" } else { "clock-real" })),
        (startup_time != Conditions::DEFAULT_STARTUP_TIME)
            .then(|| language.say("limit-startup", json!({"time": startup_time}))),
        (memory_mib != Conditions::DEFAULT_MEMORY_MIB).then(|| format!("{memory_mib} MiB")),
        move_limit.map(|moves| language.say("limit-moves", json!({"moves": moves}))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(&language.word("comma"))
}
