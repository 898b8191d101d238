//! The store on real Postgres. Each test has a cluster of its own.
#![allow(clippy::unwrap_used)]

mod accounts;
mod bots;
mod queue;
mod tables;

use arena_store::cluster::Cluster;
use arena_store::{Role, Store, User};
use arena_tournaments::plan::{Draft, Plan};
use tempfile::TempDir;

struct Fixture {
    store: Store,
    organizer: User,
    cluster: Cluster,
    _folder: TempDir,
}

async fn fixture() -> Fixture {
    let folder = TempDir::new().unwrap();
    let cluster = Cluster::start(folder.path()).unwrap();
    let store = Store::open(cluster.database()).await.unwrap();
    let organizer = store.ensure_user("org", Role::Organizer).await.unwrap();
    Fixture { store, organizer, cluster, _folder: folder }
}

fn plan(settings: &str) -> Plan {
    Draft::from_file(format!("game = 'gomoku'\nseed = 1\n{settings}").as_bytes())
        .unwrap()
        .plan(|_| unreachable!())
        .unwrap()
}
