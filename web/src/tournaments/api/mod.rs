pub mod access;
pub mod control;
pub mod details;
pub mod entries;
pub mod events;
pub mod export;
pub mod invitations;
pub mod submit;
