//! What an operator needs of the database.

mod housekeeping;
