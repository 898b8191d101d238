//! The site: pages rendered by tera, a JSON API for scripts, and the sockets of live pages.
//!
//! Each feature has a folder of the same name here and in `templates/`, `static/` and `locales/`. It may use only
//! the groups above its own in this list, so that `shared` uses nothing and `app` joins them all.

mod shared;

mod ratings;

mod accounts;
mod bots;

mod play;

mod records;

mod tournaments;

mod admin;
mod home;
mod inbox;
mod local_viewer;
pub mod monitoring;
mod openapi;

mod app;

pub use app::routes::all as add_routes;
pub use app::server::{Network, WebServer};
pub use bots::upload_checks::UploadChecker;
pub use local_viewer::viewer::LocalViewer;
pub use shared::http::proxy::TrustedProxy;
