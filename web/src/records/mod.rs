//! Games' records: the archive, replays, files to open and to download, and reviews.

use actix_web::web::{ServiceConfig, resource};

use crate::pages::games;

pub fn routes(site: &mut ServiceConfig) {
    site.service(resource("/games").get(games::list)).service(resource("/games/{id}").get(games::show));
}
