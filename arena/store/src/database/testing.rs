//! A database for the tests inside this crate.

use arena_postgres::{Cluster, ROLE};
use tempfile::TempDir;

use crate::Database;

/// It lasts as long as what comes with it.
pub(crate) fn private_database() -> (Database, (Cluster, TempDir)) {
    let folder = TempDir::new().unwrap();
    let cluster = Cluster::start(folder.path()).unwrap();
    (Database::private(cluster.data_folder(), cluster.socket_folder(), ROLE), (cluster, folder))
}
