//! The site: pages rendered by tera, a JSON API for scripts, and the sockets of live pages.

mod api;
mod assets;
mod auth;
mod cookies;
mod download;
mod error;
mod export;
mod form_data;
mod gallery;
mod guard;
mod intake;
mod language;
mod live;
pub mod monitoring;
mod page;
mod pages;
mod presence;
mod proxy;
mod rate_limit;
mod records;
mod routes;
mod traffic;
mod views;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{Server, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compress, Next, from_fn};
use actix_web::{App, HttpServer, web};
use arena_store::Store;

pub use gallery::Gallery;
pub use intake::Intake;
pub use proxy::TrustedProxy;
pub use routes::all as add_routes;

/// What every handler shares.
struct Site {
    store: Store,
    intake: Intake,
    assets: assets::Assets,
    hub: live::Hub,
    presence: presence::Presence,
    limits: rate_limit::Limits,
    /// Where other machines on the local network reach it, if they can.
    lan_address: Option<SocketAddr>,
    proxies: Vec<TrustedProxy>,
    requests: monitoring::Requests,
}

/// How visitors reach the site.
pub struct Network {
    pub listener: TcpListener,
    pub lan_address: Option<SocketAddr>,
    pub proxies: Vec<TrustedProxy>,
}

pub struct WebServer {
    site: web::Data<Site>,
    http: Server,
}

impl WebServer {
    /// The site on a bound socket. From here on, people's clocks run.
    pub async fn start(
        Network { listener, lan_address, proxies }: Network,
        store: Store,
        intake: Intake,
        metrics: &mut monitoring::Metrics,
    ) -> io::Result<WebServer> {
        let address = listener.local_addr()?;
        let site = web::Data::new(Site {
            assets: assets::Assets::load().map_err(io::Error::other)?,
            presence: presence::Presence::start(store.clone(), address).await.map_err(io::Error::other)?,
            hub: live::Hub::new(),
            limits: rate_limit::Limits::new(),
            store,
            intake,
            lan_address,
            proxies,
            requests: metrics.watch_site(),
        });
        let (shared, traffic) = (site.clone(), web::Data::new(traffic::Traffic::new()));
        let app = move || {
            App::new()
                .app_data(shared.clone())
                .app_data(web::Data::new(shared.store.clone()))
                .app_data(traffic.clone())
                .app_data(web::FormConfig::default().limit(traffic::FORM_BYTES))
                .app_data(web::PayloadConfig::new(traffic::FORM_BYTES))
                .wrap(from_fn(traffic::meter))
                .wrap(from_fn(guard::guard))
                .wrap(Compress::default())
                .wrap(from_fn(receive))
                .configure(routes::all)
        };
        traffic::drop_stalled_readers(&listener)?;
        // Without it, a move's state waits behind its acknowledgement for the peer's delayed ACK.
        let server = HttpServer::new(app).tcp_nodelay(true).listen(listener)?;
        Ok(WebServer { site, http: server.disable_signals().shutdown_timeout(1).run() })
    }

    /// Serves until `stop`, or until an admin shuts the site down. It leaves signals to the caller.
    pub async fn run(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        let (handle, presence) = (self.http.handle(), &self.site.presence);
        let living = async {
            tokio::select! {
                () = stop => {}
                () = presence.beat_until_told_to_stop() => {}
            }
            handle.pause().await;
            presence.withdraw().await;
            handle.stop(true).await;
            Ok(())
        };
        tokio::try_join!(self.http, living).map(drop)
    }
}

/// The first to see a request, and the last to see its answer.
async fn receive(
    site: web::Data<Site>,
    mut request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let began = Instant::now();
    proxy::settle(request.head_mut(), &site.proxies);
    next.call(request).await.inspect(|response| site.requests.note(response, began))
}
