//! The pool of connections.

use std::time::Duration;

use diesel::ConnectionError;
use diesel::result::Error as DieselError;
use diesel_async::pooled_connection::deadpool::{Hook, HookError, Object, Pool, PoolError};
use diesel_async::pooled_connection::{self, AsyncDieselConnectionManager, ManagerConfig, RecyclingMethod};
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use futures_util::FutureExt;
use tokio::runtime::Handle;

use crate::{Database, Error, Result};

const POOL_SIZE: usize = 16;
const POOL_TIMEOUT: Duration = Duration::from_secs(20);
/// A connection that was handed out this recently is not tested again. If Postgres has closed it, that is known.
const FRESH: Duration = Duration::from_millis(250);

/// The queue and the games grow a thousandfold in seconds, long before their statistics follow, and
/// a plan made for a small table is then ruinous. Every frequent query has an index to follow instead.
/// Compiling such a query, or starting helpers for it, takes many times longer than running it.
const PLANNING: &str = "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off; \
    SET max_parallel_workers_per_gather = 0";
/// A process that stands still in a transaction must not keep its locks from the others.
const IDLE_TIMEOUT: &str = "SET idle_in_transaction_session_timeout = '10s'";
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) fn new_pool(database: Database) -> Result<Pool<AsyncPgConnection>> {
    // Connections live on this runtime, and so outlast the web worker that first asked for one.
    let (runtime, last_stall) = (Handle::current(), database.last_stall.clone());
    let mut config = ManagerConfig::default();
    config.recycling_method = RecyclingMethod::Fast;
    config.custom_setup = Box::new(move |_| {
        let database = database.clone();
        let connecting = runtime.spawn(async move {
            let mut connection = database.connect().await?;
            connection.batch_execute(&[PLANNING, IDLE_TIMEOUT].join("; ")).await?;
            Ok::<_, Error>(connection)
        });
        // The only one of diesel's errors that can carry ours through the pool.
        let wrap = |error: Error| {
            ConnectionError::CouldntSetupConfiguration(DieselError::QueryBuilderError(error.into()))
        };
        let connected = connecting.map(|joined| joined.map_err(Error::internal)?);
        connected.map(move |result| result.map_err(wrap)).boxed()
    });
    // What stalled one connection has probably stalled all, and each would take seconds to find out.
    let drop_if_older_than_a_stall =
        Hook::sync_fn(move |_, metrics| match last_stall.is_after(metrics.created) {
            true => Err(HookError::message("it is older than a stall")),
            false => Ok(()),
        });
    let test_the_idle = Hook::async_fn(|connection: &mut AsyncPgConnection, metrics| {
        Box::pin(async move {
            if metrics.last_used() < FRESH {
                return Ok(());
            }
            connection.batch_execute("SELECT").await.map_err(|error| HookError::message(error.to_string()))
        })
    });
    let builder = Pool::builder(AsyncDieselConnectionManager::new_with_config("", config));
    let builder = builder.max_size(POOL_SIZE);
    builder
        .pre_recycle(drop_if_older_than_a_stall)
        .pre_recycle(test_the_idle)
        .build()
        .map_err(Error::internal)
}

/// Computes on another thread, for however long, while the connection's transaction stays open.
pub(crate) async fn compute_in_transaction<T: Send + 'static>(
    connection: &mut AsyncPgConnection,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let mut working = tokio::task::spawn_blocking(work);
    loop {
        match tokio::time::timeout(KEEPALIVE_INTERVAL, &mut working).await {
            Ok(done) => return done.map_err(Error::internal),
            Err(_) => connection.batch_execute("SELECT").await?,
        }
    }
}

pub(crate) async fn check_out(pool: &Pool<AsyncPgConnection>) -> Result<Object<AsyncPgConnection>> {
    use pooled_connection::PoolError::ConnectionError as Connecting;
    match tokio::time::timeout(POOL_TIMEOUT, pool.get()).await {
        Ok(Ok(connection)) => Ok(connection),
        Ok(Err(PoolError::Backend(Connecting(ConnectionError::CouldntSetupConfiguration(
            DieselError::QueryBuilderError(ours),
        ))))) => Err(ours.downcast().map_or_else(Error::internal, |error| *error)),
        Ok(Err(error)) => Err(Error::Unreachable(error.to_string())),
        Err(_) => Err(Error::Unreachable("Postgres is too busy to answer".into())),
    }
}
