//! What `serve` and `worker` share: their file of settings, their log and their metrics.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, anyhow};
use arena_store::Store;
use arena_web::monitoring::{self, Metrics};
use arena_worker::{Worker, WorkerCounters};
use clap::Args;

use crate::config::ConfigFile;
use crate::flags::MAX_JOBS;
use crate::output::logging::{LogFlags, notice};

#[derive(Args)]
pub struct ServiceFlags {
    #[command(flatten)]
    file: ConfigFile,
    #[command(flatten)]
    log: LogFlags,
    /// Answer /metrics and /healthz here, to anyone who can connect [default: nowhere]
    #[arg(long, value_name = "ADDRESS:PORT", env = "ARENA_METRICS", value_parser = socket_address)]
    metrics: Option<SocketAddr>,
}

/// The socket for metrics, if they were asked for.
pub struct MetricsListener(Option<TcpListener>);

impl ServiceFlags {
    pub fn start(&self) -> Result<MetricsListener> {
        self.log.start();
        if let Some(path) = &self.file.config {
            notice(format_args!("The settings are from {}", path.display()));
        }
        Ok(MetricsListener(self.metrics.map(|address| bind(address, "--metrics")).transpose()?))
    }
}

impl MetricsListener {
    pub fn serve(self, mut metrics: Metrics, store: &Store, worker: &Worker, jobs: usize) -> Result<()> {
        let Some(listener) = self.0 else { return Ok(()) };
        let mut count = |name, help, field: fn(&WorkerCounters) -> &AtomicU64| {
            let counters = worker.counters();
            metrics.counter(name, help, move || field(&counters).load(Ordering::Relaxed));
        };
        count("games_played", "Tournament games that this process stored", |counters| &counters.games);
        count("failed_batches", "Its batches that met a fault of the host", |counters| {
            &counters.failed_batches
        });
        count("lapsed_games", "Games that it took back from silent workers", |counters| {
            &counters.lapsed_games
        });
        let worker = worker.clone();
        metrics.gauge("game_threads", "Tournament games that this process may play at once", move || jobs);
        metrics.gauge("busy_game_threads", "Those that it is playing", move || worker.busy_threads());
        let address = listener.local_addr()?;
        monitoring::serve(listener, metrics, store.clone())?;
        notice(format_args!("The metrics are at http://{address}/metrics"));
        Ok(())
    }
}

pub fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    TcpListener::bind(address).map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("{address} is in use; stop the program that has it, or choose another port with {flag} {}:PORT", address.ip())
        }
        _ => anyhow!("cannot listen on {address}: {cause}; choose an address of this machine and a port above 1023 with {flag}"),
    })
}

pub fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let text = if text.parse::<u16>().is_ok() { &format!("127.0.0.1:{text}") } else { text };
    let found = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "write an address and a port, such as 127.0.0.1:8080".into())
}

/// Unlike a local run's, it may be 0.
pub fn job_count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|&count| count <= MAX_JOBS as usize);
    count.ok_or_else(|| format!("write a whole number, at most {MAX_JOBS}"))
}
