//! The site's viewer for a run on this machine, with no database. It shows the bots' logs, so it answers
//! only on loopback.

mod pages;
mod sockets;

use std::collections::BTreeMap;
use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::middleware::{Next, from_fn};
use actix_web::web::{Data, Path, resource};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer};
use arena_store::{StoredGame, TournamentGame, Venue};
use arena_tournaments::Transcript;
use arena_tournaments::local::{Scorebook, Shelf};
use parking_lot::Mutex;

use crate::assets::Assets;
use crate::error::WebError;
use crate::guard;

/// Pages and scripts know a tournament by its id.
const TOURNAMENT_ID: i64 = 1;

/// A game's id is its number.
pub struct Gallery {
    book: Arc<Mutex<Scorebook>>,
    shelf: Arc<Shelf>,
    in_play: Mutex<BTreeMap<u32, Transcript>>,
    assets: Assets,
    opened_at: Instant,
    /// The games that a resumed run began with.
    played_before: u32,
}

impl Gallery {
    /// Serves on threads of its own, for as long as the process lasts. `shelf` has each game that `book` counts.
    pub fn open(
        listener: TcpListener,
        book: Arc<Mutex<Scorebook>>,
        shelf: Arc<Shelf>,
    ) -> io::Result<Arc<Gallery>> {
        let [played_before, _] = book.lock().progress();
        let gallery = Data::new(Gallery {
            book,
            shelf,
            opened_at: Instant::now(),
            played_before,
            in_play: Mutex::default(),
            assets: Assets::load().map_err(io::Error::other)?,
        });
        let shared = gallery.clone();
        let app = move || {
            let file = async |gallery: Data<Gallery>, request: HttpRequest, name: Path<String>| {
                gallery.assets.file(&request, &name)
            };
            App::new()
                .app_data(shared.clone())
                .wrap(from_fn(only_from_here))
                .service(resource("/").get(pages::overview))
                .service(resource("/games").get(pages::games))
                .service(resource("/games/{number}").get(pages::game))
                .service(resource("/games/{number}/record").get(pages::record))
                .configure(crate::records::position::routes)
                .service(resource("/tournaments/{id}").get(pages::overview))
                .service(resource(format!("/tournaments/{TOURNAMENT_ID}/games/{{number}}")).get(pages::game))
                .service(resource("/live/games/{number}").get(sockets::game))
                .service(resource("/live/tournaments/{id}").get(sockets::overview))
                .service(resource("/static/{name}").get(file))
                .service(resource("/healthz").get(async || HttpResponse::Ok().finish()))
        };
        let server = HttpServer::new(app).workers(1).disable_signals().listen(listener)?.run();
        std::thread::spawn(move || actix_web::rt::System::new().block_on(server));
        Ok(gallery.into_inner())
    }

    /// Shows a game that is not over.
    pub fn show(&self, number: u32, transcript: &Transcript) {
        self.in_play.lock().insert(number, transcript.clone());
    }

    /// For a game that is now in the scorebook.
    pub fn finish(&self, number: u32) {
        self.in_play.lock().remove(&number);
    }

    fn game(&self, book: &Scorebook, number: u32) -> Option<StoredGame> {
        let shelved = book.counts(number).then(|| self.shelf.get(number)).transpose();
        let shelved = shelved.inspect_err(|error| tracing::error!("{error}")).ok()?;
        let (plan, record) = (book.plan(), shelved.as_ref());
        let transcript = record
            .map(|record| record.transcript.clone())
            .or_else(|| self.in_play.lock().get(&number).cloned())
            .filter(|_| number <= book.schedule().game_count())?;
        let scheduled = TournamentGame {
            tournament_id: TOURNAMENT_ID,
            tournament_name: plan.name.clone(),
            conditions: plan.conditions,
            entrants: book.entrants(number, &transcript),
        };
        Some(StoredGame {
            id: number.into(),
            number,
            venue: Venue::Tournament(scheduled),
            names: book.players(number, &transcript).map(str::to_owned),
            transcript,
            in_play: record.is_none(),
            verdict: record.map(|record| record.verdict),
            reason: record.and_then(|record| record.reason.clone()),
            finished_at: None,
        })
    }
}

/// Another site may point a name of its own at this machine, or open a socket to it.
async fn only_from_here(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    let host = request.headers().get("host").and_then(|host| host.to_str().ok()).unwrap_or_default();
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name).trim_matches(['[', ']']);
    if name != "localhost" && !name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()) {
        return Err(WebError::new(StatusCode::FORBIDDEN, "open this page at localhost").into());
    }
    if request.path().starts_with("/live/") {
        guard::refuse_other_sites(request.request())?;
    }
    next.call(request).await.map(guard::with_safety_headers)
}
