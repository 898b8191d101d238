//! The site: pages rendered by tera, a JSON API for scripts, and sockets that follow games live.

mod api;
mod assets;
mod auth;
mod cookies;
mod error;
mod form_data;
mod guard;
mod language;
mod live;
mod page;
mod pages;
mod rate_limit;
mod routes;
mod upload;
mod views;

use std::io;
use std::net::TcpListener;
use std::time::Instant;

use actix_web::dev::Server;
use actix_web::middleware::{Compress, from_fn};
use actix_web::{App, HttpServer, web};
use arena_sandbox::Sandbox;
use arena_store::Store;

/// What every handler shares.
struct Site {
    store: Store,
    sandbox: Sandbox,
    assets: assets::Assets,
    hub: live::Hub,
    password_tries: rate_limit::PasswordTries,
}

/// The site on a bound socket. It serves while it is awaited, and leaves signals to the caller.
pub fn server(listener: TcpListener, store: Store, sandbox: Sandbox) -> io::Result<Server> {
    let assets = assets::Assets::load().map_err(io::Error::other)?;
    let password_tries = rate_limit::PasswordTries::new(Instant::now());
    let site = web::Data::new(Site { store, sandbox, assets, hub: live::Hub::new(), password_tries });
    let app = move || {
        App::new()
            .app_data(site.clone())
            .wrap(from_fn(guard::guard))
            .wrap(Compress::default())
            .configure(routes::all)
    };
    Ok(HttpServer::new(app).listen(listener)?.disable_signals().shutdown_timeout(1).run())
}
