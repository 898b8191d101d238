use std::io;
use std::net::TcpListener;

use actix_web::web::{Data, resource};
use actix_web::{App, HttpResponse, HttpServer};
use arena_store::Store;

use super::health;
use super::metrics::Metrics;
use crate::shared::error::{Result, WebError};

/// Answers with metrics and health on a socket of its own, apart from the site, for as long as the runtime lasts.
pub fn serve(listener: TcpListener, metrics: Metrics, store: Store) -> io::Result<()> {
    let (metrics, store) = (Data::new(metrics), Data::new(store));
    let app = move || {
        App::new()
            .app_data(metrics.clone())
            .app_data(store.clone())
            .service(resource("/metrics").get(scrape))
            .configure(health::routes)
    };
    tokio::spawn(HttpServer::new(app).workers(1).disable_signals().listen(listener)?.run());
    Ok(())
}

async fn scrape(metrics: Data<Metrics>, store: Data<Store>) -> Result {
    let text = metrics.text(&store).await.map_err(WebError::internal)?;
    Ok(HttpResponse::Ok().content_type("text/plain; version=0.0.4; charset=utf-8").body(text))
}
