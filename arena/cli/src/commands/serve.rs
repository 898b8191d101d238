use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};

use anyhow::{Result, anyhow};
use arena_sandbox::{MemoryBudget, Program};
use arena_store::Store;
use arena_store::cluster::Cluster;
use arena_tournaments::{Conditions, default_jobs};
use arena_web::{Intake, WebServer};
use arena_worker::{Opponents, Programs, Worker, demo, keeper};
use clap::Args;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::sync::oneshot;

use crate::database::DataFolder;
use crate::flags::{MAX_JOBS, wrong_call};
use crate::sandbox_flags::SandboxFlags;
use crate::{output, runtime};

#[derive(Args)]
pub struct Serve {
    /// Where to listen; port 0 takes any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8080", value_parser = socket_address)]
    listen: SocketAddr,
    /// Listen on that port for the local network too
    #[arg(long)]
    lan: bool,
    #[command(flatten)]
    data: DataFolder,
    /// Keep tournaments of house bots running
    #[arg(long)]
    demo: bool,
    /// Tournament games to play at once; 0 leaves them all to `arena worker` [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=MAX_JOBS))]
    jobs: Option<u16>,
    #[command(flatten)]
    sandbox: SandboxFlags,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        // First, so that a wrong flag or a port in use leaves nothing behind.
        self.memory()?;
        let listener = self.bind()?;
        allow_every_open_file();
        runtime::block_on(async {
            let stop = runtime::stop_signal()?;
            let (database, cluster) = self.data.database(Cluster::start)?;
            let store = Store::open(database).await?;
            if cluster.is_some() {
                eprintln!("The data is in {}", std::path::absolute(self.data.path()?)?.display());
            }
            self.serve(listener, store, stop).await
        })
    }

    /// The budgets of tournaments and of people's opponents, which no tournament may keep waiting.
    fn memory(&self) -> Result<[MemoryBudget; 2]> {
        let (total, one_bot) = (
            self.sandbox.memory_bytes(),
            Program::most_memory_of_any(u64::from(Conditions::DEFAULT_MEMORY_MIB) << 20),
        );
        if total < 3 * one_bot {
            let least = (3 * one_bot) >> 20;
            return Err(wrong_call(format!(
                "--memory-budget must be {least}MiB or more, for one game and one person's opponent"
            )));
        }
        let for_people = one_bot * (total / 4 / one_bot).clamp(1, default_jobs() as u64);
        Ok([total - for_people, for_people].map(MemoryBudget::new))
    }

    fn bind(&self) -> Result<TcpListener> {
        let address = if self.lan {
            SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), self.listen.port())
        } else {
            self.listen
        };
        TcpListener::bind(address).map_err(|cause| match cause.kind() {
            ErrorKind::AddrInUse => {
                anyhow!("{address} is in use; stop the program that has it, or choose another port with --listen {}:PORT", self.listen.ip())
            }
            _ => anyhow!("cannot listen on {address}: {cause}; choose an address of this machine and a port above 1023 with --listen"),
        })
    }

    async fn serve(&self, listener: TcpListener, store: Store, stop: impl Future<Output = ()>) -> Result<()> {
        let mut address = listener.local_addr()?;
        let is_on_every_address = address.ip().is_unspecified();
        if is_on_every_address {
            address.set_ip(IpAddr::V4(Ipv4Addr::LOCALHOST));
        }
        if self.demo {
            demo::start(&store).await?;
            tokio::spawn(demo::keep_running(store.clone()));
        }
        let jobs = self.jobs.map_or_else(default_jobs, usize::from);
        let (sandbox, [for_games, for_people]) =
            (self.sandbox.sandbox(2 * jobs + default_jobs() + Intake::THREADS)?, self.memory()?);
        let programs = Programs::new(store.clone(), sandbox.clone());
        let intake = Intake::new(sandbox, (jobs > 0).then(|| for_games.clone()))?;
        let worker = Worker::new(store.clone(), programs.clone(), jobs, for_games)?;
        let opponents = Opponents::new(store.clone(), programs, default_jobs(), for_people)?;
        let hosts = if is_on_every_address { network_addresses() } else { Vec::new() };
        let on_the_network: Vec<_> =
            hosts.into_iter().map(|host| SocketAddr::from((host, address.port()))).collect();
        let lan_address = on_the_network.first().copied();
        let site = WebServer::start(listener, lan_address, store.clone(), intake).await?;
        let setup = store.create_setup_secret().await?;
        output::line(format_args!("Arena is running at http://{address}"))?;
        for address in on_the_network {
            output::line(format_args!("On the local network: http://{address}"))?;
        }
        if let Some(secret) = setup {
            output::line(format_args!(
                "To make the first admin, open this one-time link: http://{address}/setup/{secret}"
            ))?;
        }

        let (is_serving, site_stopped) = oneshot::channel::<()>();
        let serving = async {
            let _is_serving = is_serving;
            tokio::select! {
                served = site.run(stop) => served,
                never = keeper::run(&store) => match never {},
                never = opponents.run() => match never {},
            }
        };
        Ok(tokio::join!(serving, worker.run(async { drop(site_stopped.await) })).0?)
    }
}

/// Each connection takes one, and the usual soft limit is 256 or 1,024. If it cannot be raised, it stays.
fn allow_every_open_file() {
    let limit = getrlimit(Resource::Nofile);
    // macOS has no hard limit, but refuses to be told so.
    let _ = setrlimit(
        Resource::Nofile,
        Rlimit { current: limit.maximum.or(Some(10_240).max(limit.current)), ..limit },
    );
}

/// Private addresses first, since those are what a phone on the same Wi-Fi can reach.
fn network_addresses() -> Vec<Ipv4Addr> {
    let interfaces =
        if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter(|interface| !interface.is_loopback());
    let mut hosts: Vec<_> = interfaces
        .filter_map(|interface| if let IpAddr::V4(host) = interface.ip() { Some(host) } else { None })
        .collect();
    hosts.sort_by_key(|host| !host.is_private());
    hosts
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let text = if text.parse::<u16>().is_ok() { &format!("127.0.0.1:{text}") } else { text };
    let found = text.to_socket_addrs().ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "write an address and a port, such as 127.0.0.1:8080".into())
}
