//! Users: who they are, how they sign in, and what becomes of their accounts.

pub(crate) mod credentials;
pub(crate) mod deletion;
mod export;
mod links;
mod moderation;
pub(crate) mod names;
mod passwords;
mod registration;
pub(crate) mod sign_up;
pub(crate) mod user;
pub(crate) mod users;
