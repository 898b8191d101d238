//! From a tournament file to standings: the plan, the openings, the schedule, one game, the tally.
//!
//! A laptop and a server run this same code, and a scheduled game depends only on its number, so
//! both play the same games in whatever order.

mod bot_ref;
mod conditions;
mod contestant;
mod faults;
mod format;
mod game;
pub mod house;
pub mod ladder;
pub mod lifecycle;
pub mod local;
mod logs;
pub mod openings;
pub mod plan;
mod record;
mod report;
mod schedule;
mod standings;
mod threads;
pub mod trial;
pub mod verification;

use arena_records::diagram;
pub use arena_records::{Note, Swap2Answer, Swap2Report, Swap2Turn, Transcript};
pub use bot_ref::{BotRef, distinct_names};
pub use conditions::Conditions;
pub use contestant::{Contestant, Side};
pub use faults::{FaultCount, Faults};
pub use format::Format;
pub use game::{Game, Host, Turn};
pub use logs::{LogRoom, quoted_log};
pub use record::GameRecord;
pub use report::GameReport;
pub use schedule::{Decider, Fixture, Round, Schedule, SprtReport, SprtVerdict, Tie};
pub use standings::{
    Criterion, Leg, OpeningCount, OpeningResults, PairTotals, Standing, Standings, Tally, TieBreakRules,
    WIDEST_CROSS_TABLE, identical_modules, points, score_between,
};
pub use threads::{Priority, default_jobs, game_threads};
