//! The command's side of a server's API.

mod address;
mod api;
pub mod pagination;
pub mod polling;
mod saved_logins;

pub use address::{is_unencrypted, normalized_url};
pub use api::{Client, ClientError, FormFields, env_variable, percent_encoded, server_url};
pub use saved_logins::SavedLogins;
