use std::fmt;

use arena_referee::{ClockKind, GameAndSize, Span, TimeControl};
use arena_rules::Variant;
use serde::{Deserialize, Serialize};

/// All that a game is played under. Folders and the database store this as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    #[serde(flatten, with = "GameAndSize")]
    pub variant: Variant,
    pub clock: ClockKind,
    #[serde(flatten)]
    pub time: TimeControl,
    pub startup_time: Span,
    pub memory_mib: u32,
    pub move_limit: Option<u16>,
}

impl Conditions {
    pub const DEFAULT_MOVE_TIME: Span = Span::from_millis(100);
    pub const DEFAULT_STARTUP_TIME: Span = Span::from_millis(1000);
    pub const DEFAULT_MEMORY_MIB: u32 = 350;
}

/// The clock, and whatever else is not as usual.
impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}, {}",
            self.time,
            if self.clock == ClockKind::Metered { "metered" } else { "real time" }
        )?;
        if self.startup_time != Conditions::DEFAULT_STARTUP_TIME {
            write!(f, ", {} to start", self.startup_time)?;
        }
        if self.memory_mib != Conditions::DEFAULT_MEMORY_MIB {
            write!(f, ", {} MiB", self.memory_mib)?;
        }
        self.move_limit.map_or(Ok(()), |limit| write!(f, ", drawn at {limit} moves"))
    }
}
