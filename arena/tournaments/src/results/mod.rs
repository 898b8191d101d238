//! Finished games: what is kept of each, and their totals.

mod faults;
mod logs;
mod record;
mod report;
mod tally;

pub use faults::{FaultCounter, FaultLosses};
pub use logs::{LogQuota, quoted_log};
pub use record::GameRecord;
pub use report::GameReport;
pub use tally::{OpeningCounter, OpeningResults, PairTotals, PairedGame, Tally, points, score_between};
