//! A database behind a network, and a shell whose commands use it as the organizer `org`.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::Value;

use super::postgres::Postgres;
use super::process::Process;
use super::proxy::Proxy;
use crate::support::{Psql, Shell, agent};

pub const SERVE: &str = "serve --listen 127.0.0.1:0 --data unused --jobs 0";

pub struct Site {
    pub shell: Shell,
    pub proxy: Proxy,
    pub postgres: Postgres,
    pub db: Psql,
    logs: AtomicUsize,
}

impl Site {
    /// With nothing running on its database.
    pub fn new() -> Site {
        Site::on(Postgres::from_template())
    }

    pub fn without_tables() -> Site {
        Site::on(Postgres::create())
    }

    fn on(mut postgres: Postgres) -> Site {
        let mut shell = Shell::new();
        postgres.start();
        let proxy = Proxy::to(postgres.socket());
        let url = format!("postgres://arena@127.0.0.1:{}/postgres?sslmode=disable", proxy.port);
        shell.variables.push(("DATABASE_URL", url));
        Site { shell, proxy, db: postgres.psql(), postgres, logs: AtomicUsize::new(1) }
    }

    pub fn new_log(&self) -> std::path::PathBuf {
        self.shell.path(&format!("{}.log", self.logs.fetch_add(1, Ordering::Relaxed)))
    }

    pub fn spawn(&self, words: &str) -> Process {
        Process::spawn(self.shell.command(words), self.new_log())
    }

    /// A server that plays no tournament's games.
    pub fn serve(&mut self) -> Process {
        let server = self.spawn(SERVE).once_ready();
        self.talk_to(&server);
        server
    }

    pub fn talk_to(&mut self, server: &Process) {
        let token = self.shell.text("admin token org --role organizer");
        let url = format!("http://{}", server.address().unwrap());
        self.shell.variables.extend([("ARENA_URL", url), ("ARENA_TOKEN", token)]);
    }

    /// A worker holds its first game under a lease for hours, to show it a move at a time. That takes no thread.
    pub fn submit_a_paced_game(&self) {
        self.shell.submit("game = 'gomoku'\ngames = 2\npace = '1m'\nbots = ['house/random', 'house/random']");
    }
}

pub fn page(address: &str, path: &str) -> String {
    agent().get(format!("http://{address}{path}")).call().unwrap().body_mut().read_to_string().unwrap()
}

pub fn document(address: &str, path: &str) -> Value {
    serde_json::from_str(&page(address, path)).unwrap()
}
