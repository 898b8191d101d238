//! Requests are known by their route's pattern alone, since paths and queries hold one-time links and invite codes.

use std::time::Instant;

use actix_web::dev::ServiceResponse;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use super::health::PATHS;

const SECONDS: [f64; 8] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 25.0];
/// A visitor can make up any other, and each would be a series of its own.
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

type Labels<const N: usize> = [(&'static str, String); N];

#[derive(Clone)]
pub struct RequestMetrics {
    counts: Family<Labels<3>, Counter>,
    times: Family<Labels<1>, Histogram>,
}

impl RequestMetrics {
    pub fn counted_in(registry: &mut Registry) -> RequestMetrics {
        let counts = Family::<Labels<3>, Counter>::default();
        let times = Family::<Labels<1>, Histogram>::new_with_constructor(|| Histogram::new(SECONDS));
        registry.register("http_requests", "Requests that were answered", counts.clone());
        registry.register("http_request_duration_seconds", "The time until an answer begins", times.clone());
        RequestMetrics { counts, times }
    }

    pub fn note<B>(&self, response: &ServiceResponse<B>, began: Instant) {
        let (request, status, taken) = (response.request(), response.status().as_u16(), began.elapsed());
        let method = METHODS.into_iter().find(|known| request.method() == known).unwrap_or("other");
        let route = request.match_pattern().unwrap_or_else(|| "unknown".into());
        let labels = [("method", method.into()), ("route", route.clone()), ("status", status.to_string())];
        self.counts.get_or_create(&labels).inc();
        self.times.get_or_create(&[("route", route.clone())]).observe(taken.as_secs_f64());

        let address = request.peer_addr().map(|peer| tracing::field::display(peer.ip()));
        let (route, ms) = (route.as_str(), taken.as_micros() as f64 / 1000.0);
        if PATHS.contains(&route) && response.status().is_success() {
            tracing::debug!(method, route, status, ms, address, "request");
        } else {
            tracing::info!(method, route, status, ms, address, "request");
        }
    }
}
