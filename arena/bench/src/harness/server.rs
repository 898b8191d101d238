//! `arena serve` with a private Postgres, on loopback and two cores.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;
use ureq::Agent;

use super::bench::Bench;
use super::process;

const POLL: Duration = Duration::from_millis(50);
/// For one answer, and for a tournament to get any further.
const TIMEOUT: Duration = Duration::from_secs(300);

pub struct Server<'a> {
    /// Before `home`, so that it stops before its data is deleted.
    process: ServerProcess,
    bench: &'a Bench,
    home: TempDir,
    token: String,
    agent: Agent,
}

struct ServerProcess {
    child: Child,
    address: String,
}

pub struct PlayedTournament {
    pub id: i64,
    pub seconds: f64,
}

impl ServerProcess {
    fn start(bench: &Bench, home: &Path) -> Result<ServerProcess> {
        let mut command = bench.arena(&bench.two_cores, "serve --listen 127.0.0.1:0 --log-level warn --data");
        let child = command.arg(home.join("data")).stdout(Stdio::piped()).spawn()?;
        let (mut serving, mut greeting) = (ServerProcess { child, address: String::new() }, String::new());
        BufReader::new(serving.child.stdout.as_mut().context("it has no output")?)
            .read_line(&mut greeting)?;
        serving.address = greeting.trim().split_once("http://").context("the server did not start")?.1.into();
        Ok(serving)
    }

    fn stop(&mut self) -> std::io::Result<()> {
        if self.child.try_wait()?.is_none() {
            kill_process(Pid::from_child(&self.child), Signal::TERM)?;
        }
        self.child.wait().map(drop)
    }
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}

impl<'a> Server<'a> {
    pub fn on_a_new_folder(bench: &'a Bench) -> Result<Server<'a>> {
        let home = TempDir::new_in(bench.folder())?;
        let process = ServerProcess::start(bench, home.path())?;
        let mut admin = bench.arena(&bench.two_cores, "admin token bench --role organizer --data");
        let (token, _) = process::output(admin.arg(home.path().join("data")))?;
        let config = Agent::config_builder().proxy(None).max_redirects(0).timeout_global(Some(TIMEOUT));
        Ok(Server { process, bench, home, token, agent: config.build().into() })
    }

    pub fn address(&self) -> &str {
        &self.process.address
    }

    /// Postgres is not counted.
    pub fn peak_mib(&self) -> Result<f64> {
        process::peak_mib(self.process.child.id()).context("the server has died")
    }

    /// Stops it, and its Postgres. Returns the seconds from its next start until it is ready.
    pub fn restart(&mut self) -> Result<f64> {
        self.process.stop()?;
        let began = Instant::now();
        self.process = ServerProcess::start(self.bench, self.home.path())?;
        self.get("/healthz")?;
        Ok(began.elapsed().as_secs_f64())
    }

    /// `arena` with these words, as an organizer of this server.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.bench.arena(&self.bench.two_cores, words);
        command.env("ARENA_URL", format!("http://{}", self.address())).env("ARENA_TOKEN", &self.token);
        command
    }

    /// As a visitor. Any status of 400 or more is an error.
    pub fn get(&self, path: &str) -> Result<String> {
        let answer = self.agent.get(format!("http://{}{path}", self.address())).call();
        Ok(answer.with_context(|| format!("GET {path}"))?.into_body().read_to_string()?)
    }

    /// Sends a form, and returns one header of the answer.
    pub fn post(&self, path: &str, cookie: &str, form: &str, header: &str) -> Result<String> {
        let request = self.agent.post(format!("http://{}{path}", self.address())).header("Cookie", cookie);
        let answer = request.content_type("application/x-www-form-urlencoded").send(form);
        let answer = answer.with_context(|| format!("POST {path}"))?;
        Ok(answer.headers().get(header).with_context(|| format!("{path} sent no {header}"))?.to_str()?.into())
    }

    /// Returns the tournament's id.
    pub fn submit(&self, file: &str) -> Result<i64> {
        let (printed, _) = process::output(&mut self.command(&format!("tournament submit {file} --json")))?;
        serde_json::from_str::<Value>(&printed)?["id"].as_i64().context("the tournament has no id")
    }

    /// The newest tournament as the list has it, which is without its table.
    pub fn newest_tournament(&self) -> Result<Value> {
        Ok(serde_json::from_str::<Value>(&self.get("/api/v1/tournaments?limit=1")?)?["tournaments"][0].take())
    }

    /// Submits a tournament, and waits for its end.
    pub fn play(&self, file: &str) -> Result<PlayedTournament> {
        let (began, id) = (Instant::now(), self.submit(file)?);
        let mut progress = (Value::Null, began);
        loop {
            let mut tournament = self.newest_tournament()?;
            match tournament["status"].as_str().filter(|_| tournament["id"] == id) {
                Some("finished") => {
                    return Ok(PlayedTournament { id, seconds: began.elapsed().as_secs_f64() });
                }
                Some("running") => std::thread::sleep(POLL),
                _ => bail!("tournament {id} does not run: {tournament}"),
            }
            if tournament["played"] != progress.0 {
                progress = (tournament["played"].take(), Instant::now());
            }
            ensure!(progress.1.elapsed() < TIMEOUT, "tournament {id} is stuck after {} games", progress.0);
        }
    }
}
