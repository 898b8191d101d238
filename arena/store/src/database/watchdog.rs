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
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{AsyncMessage, Socket};

use super::tls::Tls;

/// Counted in looks rather than timed, so that a process that has stood still does not take that for a stall.
const QUIET_LOOKS: u32 = 4;
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// The end of a connection that moves its bytes, for as long as it is polled.
pub(super) type Driver = tokio_postgres::Connection<Socket, <Tls as MakeTlsConnect<Socket>>::Stream>;

#[derive(Clone, Debug, Default)]
pub(super) struct LastStall(Arc<Mutex<Option<Instant>>>);

impl LastStall {
    pub fn is_after(&self, moment: Instant) -> bool {
        *self.0.lock() > Some(moment)
    }

    fn set_now(&self) {
        *self.0.lock() = Some(Instant::now());
    }
}

#[derive(Default)]
struct Traffic {
    /// One flag will do while no statements are pipelined.
    awaits_answer: AtomicBool,
    /// The driver was woken, by a query or by its socket, since the last look.
    was_woken: AtomicBool,
}

/// Runs the connection's driver until it closes or goes silent. Returns the payloads of its notifications.
pub(super) fn drive<F: Future<Output = bool> + Send>(
    connection: &mut AsyncPgConnection,
    mut driver: Driver,
    last_stall: LastStall,
    may_be_working: impl Fn() -> F + Send + 'static,
) -> UnboundedReceiver<String> {
    let (traffic, (sender, notifications)) = (Arc::new(Traffic::default()), mpsc::unbounded_channel());
    let (of_queries, of_driver) = (traffic.clone(), traffic.clone());
    connection.set_instrumentation(move |event: InstrumentationEvent<'_>| match event {
        InstrumentationEvent::StartQuery { .. } => of_queries.awaits_answer.store(true, Ordering::Relaxed),
        InstrumentationEvent::FinishQuery { .. } => of_queries.awaits_answer.store(false, Ordering::Relaxed),
        _ => {}
    });
    let mut running = tokio::spawn(poll_fn(move |context| {
        of_driver.was_woken.store(true, Ordering::Relaxed);
        while let Some(Ok(message)) = ready!(driver.poll_message(context)) {
            if let AsyncMessage::Notification(notification) = message {
                let _ = sender.send(notification.payload().to_owned());
            }
        }
        Poll::Ready(())
    }));
    tokio::spawn(async move {
        tokio::select! {
            _ = &mut running => {}
            () = until_stalled(&traffic, may_be_working) => {
                tracing::warn!("a connection to Postgres has gone silent, and is given up");
                last_stall.set_now();
                running.abort();
            }
        }
    });
    notifications
}

async fn until_stalled<F: Future<Output = bool>>(traffic: &Traffic, may_be_working: impl Fn() -> F) {
    let is_quiet =
        || !traffic.was_woken.swap(false, Ordering::Relaxed) && traffic.awaits_answer.load(Ordering::Relaxed);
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
            is_doubted = looks % QUIET_LOOKS == 0 && !may_be_working().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::database::testing::private_database;

    #[tokio::test]
    async fn a_slow_query_is_not_cut_while_postgres_takes_no_more_connections() {
        use diesel_async::SimpleAsyncConnection;

        let (database, _cluster) = private_database();
        let mut connections = Vec::new();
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
}
