//! The API's routes. They are read from the OpenAPI document, so none can be missing from it.

use actix_web::http::header;
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, ServiceConfig, resource};

use super::document::{DOCUMENT, route_of};
use super::{conventions, reference};
use crate::shared::api::json_bodies;
use crate::shared::error::WebError;

/// Paths come in alphabetical order, which puts a word before a `{parameter}` in the same place.
pub fn routes(site: &mut ServiceConfig) {
    for (path, mut item) in DOCUMENT.paths.paths.clone() {
        let (mut address, mut methods) = (resource(path), Vec::new());
        for (method, operation) in conventions::operations_in(&mut item) {
            let route = operation.operation_id.as_deref().and_then(route_of);
            methods.push(method.to_string());
            address = address.route(route.expect("one list names both").method(method));
        }
        let refusal = WebError::wrong_method(&methods.join(", "));
        let address =
            address.default_service(web::to(move || std::future::ready(Err::<&str, _>(refusal.clone()))));
        // An answer depends on who asks.
        let uncached = DefaultHeaders::new().add((header::CACHE_CONTROL, "no-store"));
        site.service(address.app_data(json_bodies()).wrap(uncached));
    }
    site.service(resource(["/api", "/api/", "/api/v1", "/api/v1/"]).get(reference::show));
}
