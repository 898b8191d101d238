pub mod admin;
pub mod ask;
pub mod play;
pub mod push;
pub mod rules;
pub mod serve;
pub mod submit;
pub mod worker;
