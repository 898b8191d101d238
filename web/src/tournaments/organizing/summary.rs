use arena_store::Tournament;
use serde_json::{Value, json};

use crate::shared::game::conditions;
use crate::shared::language::Language;

/// For the component `tournament_heading`.
pub fn summary(tournament: &Tournament, language: Language) -> Value {
    let mut summary = json!(tournament);
    summary["variant"] = conditions::variant(tournament.conditions.variant, language).into();
    summary["limits"] = conditions::limits(&tournament.conditions, language).into();
    summary["is_early"] = tournament.is_early().into();
    summary
}
