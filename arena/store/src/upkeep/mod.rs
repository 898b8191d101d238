//! What an operator needs of the database, and what a user may ask about their own data.

mod census;
mod deletion;
mod demo;
mod export;
mod housekeeping;
mod inspection;

pub use census::Census;
pub use deletion::Obstacle;
pub use housekeeping::GUEST_DAYS;
pub use inspection::Inspection;
