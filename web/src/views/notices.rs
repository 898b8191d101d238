use arena_store::SiteSettings;
use serde_json::{Value, json};

/// What the operator tells everyone, for `part-notices.html`.
pub fn values(settings: &SiteSettings) -> Value {
    json!({"notices": {"announcement": settings.announcement, "is_closed": !settings.takes_new_games}})
}
