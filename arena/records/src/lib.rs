//! Game records: one [`Record`] for any game, finished or not, and the files that hold them.
//!
//! This crate does no I/O. Each format's reader only notes what the file says; one replay then plays the moves,
//! settles the result and says what it had to assume.
//!
//! ```
//! use arena_records::{Format, Options, read, write};
//!
//! let file = read(b"1. E6 F4 2. E3 F6 3. G5 D6 4. E7 F5 5. C5", &Options::default())?;
//! let record = &file.games[0].record;
//! assert_eq!((file.format, record.discs(), record.score()), (Format::Transcript, Some([13, 0]), Some([64, 0])));
//! assert!(write([record], Format::Ggf)?.contains("RE[+64]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod about;
mod branch;
mod diagram;
mod draft;
mod format;
mod formats;
pub mod limits;
mod losses;
mod problem;
mod reading;
mod recognition;
mod record;
mod refereeing;
mod remark;
mod replay;
pub mod review;
mod swap2;
mod text;
mod transcript;
mod writing;

pub use diagram::diagram;
pub use encoding_rs::Encoding;
pub use format::Format;
pub use formats::ggf::syntax as ggf;
pub use formats::json::VERSION;
pub use formats::wthor::is_wthor;
pub use losses::{Loss, losses};
pub use problem::{Cause, Expected, Problem};
pub use reading::{Collection, Companions, Opened, Options, Refused, read, sift};
pub use record::{Assumed, Clock, Comment, Record, Start};
pub use remark::Remark;
pub use swap2::{Swap2Answer, Swap2Report, Swap2Turn};
pub use text::plain;
pub use transcript::{Note, Transcript};
pub use writing::{WriteError, Writer, write};
