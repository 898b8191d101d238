//! The JSON API under /api/v1. Its routes are read from the OpenAPI document, and that from the handlers'
//! annotations, so no route can be missing from it.

mod accounts;
mod archive;
mod bots;
mod control;
mod document;
mod entries;
mod events;
mod export;
pub mod games;
mod input;
mod invitations;
mod paging;
mod ratings;
mod reference;
mod shapes;
mod submit;
mod tournaments;

use actix_web::http::header;
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{ServiceConfig, resource};
use actix_web::{Route, web};

use crate::error::WebError;

macro_rules! operations {
    ($($module:ident::{$($handler:ident),*},)*) => {
        #[derive(utoipa::OpenApi)]
        #[openapi(paths($($($module::$handler,)*)*))]
        struct Operations;

        /// An operation's id is its handler's name.
        fn route_of(operation_id: &str) -> Option<Route> {
            match operation_id {
                $($(stringify!($handler) => Some(web::to($module::$handler)),)*)*
                _ => None,
            }
        }
    };
}

operations! {
    accounts::{get_me, create_token, list_tokens, revoke_token, revoke_current_token},
    archive::{search_games, get_record, get_review, request_review},
    bots::{list_bots, get_bot, push_bot, change_bot, get_module},
    control::{start_tournament, pause_tournament, resume_tournament, cancel_tournament, add_rounds},
    control::{disqualify_entrant, reinstate_entrant, retry_games, change_tournament},
    document::{get_document},
    entries::{enter_bot, withdraw_bot, get_roster, replace_roster},
    events::{follow_tournament},
    export::{export_tournament},
    games::{get_game, list_games},
    invitations::{join_tournament, renew_links, remove_member},
    ratings::{list_ratings, get_ratings},
    submit::{submit_tournament},
    tournaments::{list_tournaments, get_tournament, list_openings},
}

/// Paths come in alphabetical order, which puts a word before a `{parameter}` in the same place.
pub fn routes(site: &mut ServiceConfig) {
    for (path, mut item) in document::DOCUMENT.paths.paths.clone() {
        let (mut address, mut methods) = (resource(path), Vec::new());
        for (method, operation) in document::operations_in(&mut item) {
            let route = operation.operation_id.as_deref().and_then(route_of);
            methods.push(method.to_string());
            address = address.route(route.expect("one list names both").method(method));
        }
        let refusal = WebError::wrong_method(&methods.join(", "));
        let address =
            address.default_service(web::to(move || std::future::ready(Err::<&str, _>(refusal.clone()))));
        // An answer depends on who asks.
        let uncached = DefaultHeaders::new().add((header::CACHE_CONTROL, "no-store"));
        site.service(address.app_data(input::json_bodies()).wrap(uncached));
    }
    site.service(resource(["/api", "/api/", "/api/v1", "/api/v1/"]).get(reference::show));
}
