use std::net::SocketAddr;
use std::sync::Arc;

use actix_web::{HttpRequest, web};
use arena_store::Store;

use super::error::{Result, WebError};
use super::http::rate_limit::RateLimits;
use super::live::hub::Hub;
use super::live::presence::Presence;

/// What every handler shares.
pub struct Site {
    pub store: Store,
    pub hub: Arc<Hub>,
    pub presence: Presence,
    pub limits: RateLimits,
    /// Where other machines on the local network reach it, if they can.
    pub lan_address: Option<SocketAddr>,
}

impl Site {
    pub fn of(request: &HttpRequest) -> Result<web::Data<Site>> {
        request.app_data().cloned().ok_or_else(|| WebError::internal("the site has no data"))
    }
}
