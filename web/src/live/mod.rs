//! Sockets that follow a game or a tournament. They carry only what any visitor may see, and take
//! no sign-in and no commands.

mod hub;
mod snapshot;
mod socket;

use actix_web::{HttpRequest, HttpResponse, Result, web};

pub use hub::Hub;
use snapshot::Subject;

use crate::Site;

pub async fn game(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    id: web::Path<i64>,
) -> Result<HttpResponse> {
    socket::open(site, &request, body, Subject::Game(*id)).await
}

pub async fn tournament(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    id: web::Path<i64>,
) -> Result<HttpResponse> {
    socket::open(site, &request, body, Subject::Tournament(*id)).await
}
