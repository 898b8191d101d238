//! The site's server, and the order of its middleware.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{Server, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compress, Next, from_fn};
use actix_web::{App, HttpServer, web};
use arena_store::Store;

use super::traffic::limiter::{self, FORM_BYTES, TrafficLimiter};
use super::{routes, security};
use crate::bots::upload_checks::UploadChecker;
use crate::monitoring::metrics::Metrics;
use crate::monitoring::requests::RequestMetrics;
use crate::shared::http::proxy::{self, TrustedProxy};
use crate::shared::http::rate_limit::RateLimits;
use crate::shared::live::hub::Hub;
use crate::shared::live::presence::Presence;
use crate::shared::site::Site;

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
        checker: UploadChecker,
        metrics: &mut Metrics,
    ) -> io::Result<WebServer> {
        let address = listener.local_addr()?;
        let site = web::Data::new(Site {
            presence: Presence::start(store.clone(), address).await.map_err(io::Error::other)?,
            hub: Hub::new(store.clone()),
            limits: RateLimits::new(),
            store,
            lan_address,
        });
        let (checker, proxies) = (web::Data::new(checker), web::Data::new(proxies));
        let requests = web::Data::new(metrics.watch_site());
        let (shared, traffic) = (site.clone(), web::Data::new(TrafficLimiter::new()));
        let app = move || {
            App::new()
                .app_data(shared.clone())
                .app_data(web::Data::new(shared.store.clone()))
                .app_data(traffic.clone())
                .app_data(checker.clone())
                .app_data(proxies.clone())
                .app_data(requests.clone())
                .app_data(web::FormConfig::default().limit(FORM_BYTES))
                .app_data(web::PayloadConfig::new(FORM_BYTES))
                .wrap(from_fn(limiter::limit))
                .wrap(from_fn(security::guard))
                .wrap(Compress::default())
                .wrap(from_fn(receive))
                .configure(routes::all)
        };
        limiter::drop_stalled_readers(&listener)?;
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
                () = presence.send_heartbeats_until_stopped() => {}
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
    proxies: web::Data<Vec<TrustedProxy>>,
    requests: web::Data<RequestMetrics>,
    mut request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let began = Instant::now();
    proxy::apply_forwarded_headers(request.head_mut(), &proxies);
    next.call(request).await.inspect(|response| requests.note(response, began))
}
