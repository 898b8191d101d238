//! Flags that several commands share.

mod database;
mod jobs;
mod plan;
mod public_url;
mod sandbox;

pub use database::{DataFolder, DatabaseUrl};
pub use jobs::{Jobs, job_count};
pub use plan::{MATCH, ONE_MOVE, PlanFlags, SERVED, bot_option, bot_options};
pub use public_url::PublicUrl;
pub use sandbox::{ModuleLimit, SandboxFlags};
