//! Games' records: the archive, replays, files to open and to download, and reviews.

mod archive;
pub mod downloads;
mod open;
mod opened;
mod play_on;
pub mod position;
pub mod query;
mod replay;
pub mod review;
mod subject;

use actix_web::web::{ServiceConfig, resource};

pub fn routes(site: &mut ServiceConfig) {
    site.service(resource("/games").get(archive::list))
        .service(resource("/games/download").get(downloads::collection))
        .service(resource("/open").get(open::form).post(open::receive))
        .service(resource("/open/{file}").get(open::list).post(open::read_again))
        .service(resource("/tables/{code}/record").get(downloads::at_table))
        .service(resource("/reviews/{key}").get(review::progress))
        .configure(position::routes);
    for game in ["/games/{id}", "/open/{file}/{number}"] {
        site.service(resource(game).get(replay::show))
            .service(resource(format!("{game}/record")).get(downloads::one_game))
            .service(resource(format!("{game}/review")).post(review::request))
            .service(resource(format!("{game}/play")).get(play_on::form).post(play_on::begin));
    }
}
