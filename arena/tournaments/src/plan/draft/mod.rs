//! The settings as written, in a file or as flags, and the checks that make a plan of them.

mod check;
mod fields;
mod format;
mod hosting;
mod openings;
mod settings;

pub use fields::PlanDraft;
pub use openings::OpeningSource;
pub use settings::{PlanSetting, SETTINGS};
