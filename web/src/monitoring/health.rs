use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::web::{Data, ServiceConfig, resource};
use arena_store::{Error, Store};
use serde_json::json;

use crate::shared::error::Result;

pub const PATHS: [&str; 3] = ["/livez", "/readyz", "/healthz"];
/// Less than Prometheus waits for a scrape.
const PATIENCE: Duration = Duration::from_secs(5);

pub fn routes(site: &mut ServiceConfig) {
    let [live, ready, health] = PATHS.map(resource);
    site.service(live.get(async || ok())).service(ready.get(readiness)).service(health.get(readiness));
}

async fn readiness(store: Data<Store>) -> Result {
    in_time(store.ping()).await?;
    Ok(ok())
}

fn ok() -> HttpResponse {
    HttpResponse::Ok().json(json!({"status": "ok"}))
}

pub async fn in_time<T>(query: impl Future<Output = arena_store::Result<T>>) -> arena_store::Result<T> {
    let late = |_| Error::Unreachable(format!("Postgres has not answered in {} s", PATIENCE.as_secs()));
    tokio::time::timeout(PATIENCE, query).await.map_err(late)?
}
