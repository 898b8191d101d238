//! The store on real Postgres. Each test has a cluster of its own.
#![allow(clippy::unwrap_used)]

mod accounts;
mod archive;
mod bots;
mod consent;
mod formats;
mod hosting;
mod large_tables;
mod queue;
mod ratings;
mod rosters;
mod tables;

use std::collections::HashMap;

use arena_postgres::Cluster;
use arena_store::{Access, Database, Role, Store, User};
use arena_tournaments::plan::{Plan, PlanDraft};
use diesel_async::SimpleAsyncConnection;
use tempfile::TempDir;

struct Fixture {
    store: Store,
    organizer: User,
    cluster: Cluster,
    _folder: TempDir,
}

impl Fixture {
    /// A tournament of Gomoku, as its organizer sees it.
    async fn create(&self, settings: &str) -> Access {
        let created =
            self.store.create_tournament(&self.organizer, &plan(settings), &HashMap::new(), None).await;
        self.store.access(created.unwrap().id, Some(&self.organizer)).await.unwrap()
    }

    async fn execute(&self, statement: &str) {
        database(&self.cluster).connect().await.unwrap().batch_execute(statement).await.unwrap();
    }
}

async fn fixture() -> Fixture {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    arena_test_data::copy_template(&data);
    let cluster = Cluster::start(&data).unwrap();
    let store = Store::open(database(&cluster)).await.unwrap();
    let organizer = store.ensure_user("org", Role::Organizer).await.unwrap();
    Fixture { store, organizer, cluster, _folder: folder }
}

fn database(cluster: &Cluster) -> Database {
    Database::private(cluster.data_folder(), cluster.socket_folder(), arena_postgres::ROLE)
}

fn plan(settings: &str) -> Plan {
    PlanDraft::from_file(format!("game = 'gomoku'\nseed = 1\n{settings}").as_bytes())
        .unwrap()
        .plan(|_| unreachable!())
        .unwrap()
}
