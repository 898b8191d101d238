use std::net::SocketAddr;
use std::sync::Arc;

use arena_store::Store;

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
