pub mod games;
pub mod reviews;
