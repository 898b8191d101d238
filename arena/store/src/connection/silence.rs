//! Cuts a connection that has gone silent, as behind a hung proxy or a firewall that has forgotten it. A time limit
//! on queries would cut the slow ones too, so we ask Postgres whether it is still at work.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Poll, ready};
use std::time::{Duration, Instant};

use diesel::connection::InstrumentationEvent;
use diesel_async::{AsyncConnection, AsyncPgConnection};
use parking_lot::Mutex;
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio_postgres::AsyncMessage;

use super::database::{Database, Wire};

/// Counted in looks rather than timed, so that a process that has stood still does not blame the network.
const QUIET_LOOKS: u32 = 4;
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default)]
pub(super) struct LastSilence(Arc<Mutex<Option<Instant>>>);

impl LastSilence {
    pub fn is_after(&self, moment: Instant) -> bool {
        *self.0.lock() > Some(moment)
    }

    fn is_now(&self) {
        *self.0.lock() = Some(Instant::now());
    }
}

#[derive(Default)]
struct Signs {
    /// One flag will do while no statements are pipelined.
    awaits_answer: AtomicBool,
    /// The wire was woken, by a query or by its socket, since the last look.
    has_stirred: AtomicBool,
}

/// Runs the connection's wire until it closes or goes silent. Returns the payloads of its notifications.
pub(super) fn drive(
    database: Database,
    connection: &mut AsyncPgConnection,
    mut wire: Wire,
    backend: String,
) -> UnboundedReceiver<String> {
    let (signs, (sender, notifications)) = (Arc::new(Signs::default()), mpsc::unbounded_channel());
    let (of_queries, of_wire) = (signs.clone(), signs.clone());
    connection.set_instrumentation(move |event: InstrumentationEvent<'_>| match event {
        InstrumentationEvent::StartQuery { .. } => of_queries.awaits_answer.store(true, Ordering::Relaxed),
        InstrumentationEvent::FinishQuery { .. } => of_queries.awaits_answer.store(false, Ordering::Relaxed),
        _ => {}
    });
    let mut running = tokio::spawn(poll_fn(move |context| {
        of_wire.has_stirred.store(true, Ordering::Relaxed);
        while let Some(Ok(message)) = ready!(wire.poll_message(context)) {
            if let AsyncMessage::Notification(notification) = message {
                let _ = sender.send(notification.payload().to_owned());
            }
        }
        Poll::Ready(())
    }));
    tokio::spawn(async move {
        tokio::select! {
            _ = &mut running => {}
            () = until_silent(&database, &signs, &backend) => {
                tracing::warn!("a connection to Postgres has gone silent, and is given up");
                database.last_silence.is_now();
                running.abort();
            }
        }
    });
    notifications
}

async fn until_silent(database: &Database, signs: &Signs, backend: &str) {
    let is_quiet =
        || !signs.has_stirred.swap(false, Ordering::Relaxed) && signs.awaits_answer.load(Ordering::Relaxed);
    let (mut looks, mut is_doubted) = (0, false);
    loop {
        tokio::time::sleep(LOOK_INTERVAL).await;
        if !is_quiet() {
            (looks, is_doubted) = (0, false);
        } else if is_doubted {
            // An answer that was on its way when we asked has had time to arrive.
            return;
        } else {
            looks += 1;
            is_doubted = looks % QUIET_LOOKS == 0 && !database.may_be_working(backend).await;
        }
    }
}

#[tokio::test]
async fn a_slow_query_is_not_cut_while_postgres_takes_no_more_connections() {
    use diesel_async::SimpleAsyncConnection;

    let folder = tempfile::TempDir::new().unwrap();
    let cluster = crate::cluster::Cluster::start(folder.path()).unwrap();
    let (database, mut connections) = (cluster.database(), Vec::new());
    loop {
        match database.connect().await {
            Ok(connection) => connections.push(connection),
            Err(error) if error.to_string().contains("too many clients") => break,
            Err(error) => panic!("{error}"),
        }
    }
    let seconds = (LOOK_INTERVAL * (QUIET_LOOKS + 4)).as_secs();
    connections[0].batch_execute(&format!("SELECT pg_sleep({seconds})")).await.unwrap();
}
