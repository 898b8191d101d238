//! Metrics for Prometheus, and the server that it scrapes.

use std::net::TcpListener;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fmt, io};

use actix_web::web::{Data, resource};
use actix_web::{App, HttpResponse, HttpServer};
use arena_store::Store;
use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;

use super::health::{self, in_time};
use super::requests::RequestMetrics;
use crate::shared::error::{Result, WebError};

const PREFIX: &str = "arena";

type Collector = Box<dyn Fn(&mut Registry) + Send + Sync>;

/// A process's metrics for Prometheus. Most are kept elsewhere, and read at each scrape.
pub struct Metrics {
    lasting: Registry,
    readings: Vec<Collector>,
    /// Workers leave the figures of the whole site to servers.
    is_of_a_site: bool,
}

impl Default for Metrics {
    fn default() -> Metrics {
        let (mut lasting, build) = (Registry::with_prefix(PREFIX), Family::<_, Gauge>::default());
        build.get_or_create(&[("version", env!("CARGO_PKG_VERSION"))]).set(1);
        lasting.register("build_info", "The version of this process", build);
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64();
        lasting.register("start_time_seconds", "When this process started", ConstGauge::new(started));
        Metrics { lasting, readings: Vec::new(), is_of_a_site: false }
    }
}

impl Metrics {
    /// The name gains `arena_` and `_total`.
    pub fn counter(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: impl Fn() -> u64 + Send + Sync + 'static,
    ) {
        self.readings.push(Box::new(move |now| now.register(name, help, ConstCounter::new(read()))));
    }

    /// The name gains `arena_`.
    pub fn gauge(
        &mut self,
        name: &'static str,
        help: &'static str,
        read: impl Fn() -> usize + Send + Sync + 'static,
    ) {
        self.readings.push(Box::new(move |now| now.register(name, help, ConstGauge::new(read() as i64))));
    }

    pub(crate) fn watch_site(&mut self) -> RequestMetrics {
        self.is_of_a_site = true;
        RequestMetrics::counted_in(&mut self.lasting)
    }

    async fn text(&self, store: &Store) -> std::result::Result<String, fmt::Error> {
        let (mut now, mut text) = (Registry::with_prefix(PREFIX), String::new());
        self.readings.iter().for_each(|read| read(&mut now));
        let counts = if self.is_of_a_site {
            in_time(store.site_counts()).await.map(Some)
        } else {
            in_time(store.ping()).await.map(|()| None)
        };
        let mut gauge = |name, help, value: i64| now.register(name, help, ConstGauge::new(value));
        gauge("database_up", "Whether Postgres answered during this scrape", counts.is_ok().into());
        if let Ok(Some(counts)) = counts {
            gauge("database_size_bytes", "The size of the database on disk", counts.database_bytes);
            gauge(
                "running_tournaments",
                "Tournaments that are running, the ladder's too",
                counts.running_tournaments,
            );
            gauge("queued_games", "Their games that are paired and not yet stored", counts.queued_games);
            gauge(
                "set_aside_games",
                "Games that kept failing, and wait for their organizer",
                counts.set_aside_games,
            );
            gauge("open_tables", "People's tables, waiting or in play", counts.open_tables);
            gauge("connections", "People's connections to all servers", counts.connections);
        }
        encode_registry(&mut text, &self.lasting)?;
        encode(&mut text, &now).and(Ok(in_classic_format(&text)))
    }
}

/// Every scraper reads that. It differs from OpenMetrics in describing a counter under its name with `_total`.
fn in_classic_format(text: &str) -> String {
    let counters = text.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"));
    counters
        .fold(text.to_owned(), |text, name| text.replace(&format!(" {name} "), &format!(" {name}_total ")))
}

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
