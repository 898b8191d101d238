use std::error::Error as _;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use diesel::ConnectionError;
use diesel_async::pooled_connection::deadpool::{Object, Pool, PoolError};
use diesel_async::pooled_connection::{AsyncDieselConnectionManager, ManagerConfig};
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use futures_util::FutureExt;
use tokio::runtime::Handle;
use tokio::sync::Mutex;
use tokio_postgres::config::{Config, Host};

use crate::{Error, Result, migrations, wakeups};

const POOL_SIZE: usize = 16;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const POOL_TIMEOUT: Duration = Duration::from_secs(20);

/// The queue and the games grow a thousandfold in seconds, long before their statistics follow, and
/// a plan made for a small table is then ruinous. Every frequent query has an index to follow instead.
const PLANNING: &str = "SET enable_seqscan = off; SET enable_bitmapscan = off; SET jit = off";

/// Where Postgres is.
#[derive(Clone, Debug)]
pub struct Database {
    config: Config,
    /// What to do when it does not answer.
    cure: &'static str,
}

impl Database {
    pub fn from_url(url: &str) -> Result<Database> {
        // The text is not repeated, since it may hold a password.
        let invalid = |error| {
            Error::Invalid(format!(
                "DATABASE_URL cannot be read ({}); write postgres://USER:PASSWORD@HOST/DATABASE",
                causes(&error)
            ))
        };
        Ok(Database {
            config: url.trim().parse().map_err(invalid)?,
            cure: "Start it, or correct DATABASE_URL",
        })
    }

    pub(crate) fn at_socket(folder: &Path, user: &str) -> Database {
        let mut config = Config::new();
        config.host_path(folder).user(user).dbname("postgres");
        Database {
            config,
            cure: "Restart `arena serve`; postgres.log in the data folder may say why it stopped",
        }
    }

    pub async fn connect(&self) -> Result<AsyncPgConnection> {
        let connecting = tokio::time::timeout(CONNECT_TIMEOUT, self.config.connect(tokio_postgres::NoTls));
        let (client, connection) = match connecting.await {
            Ok(Ok(connected)) => connected,
            Ok(Err(error)) if error.as_db_error().is_some() => {
                return Err(self
                    .unreachable(&causes(&error), "Check the user, password and database in DATABASE_URL"));
            }
            Ok(Err(error)) => {
                return Err(self.unreachable(&causes(&error), self.cure));
            }
            Err(_) => return Err(self.unreachable("it does not answer", self.cure)),
        };
        AsyncPgConnection::try_from_client_and_connection(client, connection)
            .await
            .map_err(|error| self.unreachable(&error.to_string(), "Try again"))
    }

    /// The same database for Postgres's own programs.
    pub fn libpq_variables(&self) -> Vec<(&'static str, OsString)> {
        let config = &self.config;
        let hosts = config.get_hosts().iter().map(|host| match host {
            Host::Tcp(name) => name.into(),
            Host::Unix(folder) => folder.into(),
        });
        let list = |items: Vec<OsString>| (!items.is_empty()).then(|| items.join(",".as_ref()));
        let variables = [
            ("PGHOST", list(hosts.collect())),
            ("PGHOSTADDR", list(config.get_hostaddrs().iter().map(|ip| ip.to_string().into()).collect())),
            ("PGPORT", list(config.get_ports().iter().map(|port| port.to_string().into()).collect())),
            ("PGUSER", config.get_user().map(OsString::from)),
            ("PGPASSWORD", config.get_password().map(|bytes| OsString::from_vec(bytes.into()))),
            ("PGDATABASE", config.get_dbname().map(OsString::from)),
            ("PGOPTIONS", config.get_options().map(OsString::from)),
        ];
        variables.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn unreachable(&self, cause: &str, cure: &str) -> Error {
        let place = match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => format!("{host}:{}", self.config.get_ports().first().unwrap_or(&5432)),
            Some(Host::Unix(folder)) => folder.display().to_string(),
            None => "no host".into(),
        };
        Error::Unreachable(format!("cannot connect to the Postgres database at {place}: {cause}. {cure}"))
    }
}

fn causes(error: &tokio_postgres::Error) -> String {
    error.source().map_or_else(|| error.to_string(), |cause| format!("{error}: {cause}"))
}

/// A handle on the database, cheap to clone and usable from any runtime.
#[derive(Clone)]
pub struct Store {
    pool: Pool<AsyncPgConnection>,
    pub(crate) bells: Arc<wakeups::Bells>,
    /// Held while an Elo table is fitted anew.
    pub(crate) fitting: Arc<Mutex<()>>,
}

impl Store {
    /// Connects, and brings the tables and the house bots up to date.
    pub async fn open(database: Database) -> Result<Store> {
        migrations::run(database.connect().await?).await?;
        let bells = wakeups::listen(database.clone());
        // Connections live on this runtime, and so outlast the web worker that first asked for one.
        let runtime = Handle::current();
        let mut config = ManagerConfig::default();
        config.custom_setup = Box::new(move |_| {
            let database = database.clone();
            let connecting = runtime.spawn(async move {
                let mut connection = database.connect().await?;
                connection.batch_execute(PLANNING).await?;
                Ok::<_, Error>(connection)
            });
            let connected = connecting.map(|joined| joined.map_err(Error::internal)?);
            connected
                .map(|result| result.map_err(|error| ConnectionError::BadConnection(error.to_string())))
                .boxed()
        });
        let manager = AsyncDieselConnectionManager::new_with_config("", config);
        let store = Store {
            pool: Pool::builder(manager).max_size(POOL_SIZE).build().map_err(Error::internal)?,
            bells,
            fitting: Arc::default(),
        };
        store.install_house_bots().await?;
        Ok(store)
    }

    /// Succeeds if the database answers.
    pub async fn ping(&self) -> Result<()> {
        self.connection().await.map(drop)
    }

    pub(crate) async fn connection(&self) -> Result<Object<AsyncPgConnection>> {
        match tokio::time::timeout(POOL_TIMEOUT, self.pool.get()).await {
            Ok(Ok(connection)) => Ok(connection),
            Ok(Err(PoolError::Backend(error))) => Err(Error::Unreachable(error.to_string())),
            Ok(Err(error)) => Err(Error::Unreachable(error.to_string())),
            Err(_) => Err(Error::Unreachable("Postgres is too busy to answer".into())),
        }
    }
}
