//! Waking a topic's sockets a few at a time. Woken all at once, thousands would stand in their thread's queue ahead of
//! every player's move and every request.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, ThreadId};

use parking_lot::Mutex;
use tokio::sync::watch;

/// About a millisecond of writing.
const SOCKETS_IN_A_ROW: usize = 32;

/// One thread's sockets.
type Rows = Arc<Mutex<Vec<watch::Sender<()>>>>;

#[derive(Default)]
pub struct Crowd(Mutex<HashMap<ThreadId, Rows>>);

impl Crowd {
    /// A place for a socket of this thread, which is woken after each later change of `source`.
    pub fn join<T: 'static>(&self, source: &watch::Receiver<T>) -> watch::Receiver<()> {
        let mut threads = self.0.lock();
        let rows = threads.entry(thread::current().id()).or_insert_with(|| {
            let rows = Rows::default();
            actix_web::rt::spawn(wake(rows.clone(), source.clone()));
            rows
        });
        let mut rows = rows.lock();
        if let Some(row) = rows.iter().rfind(|row| row.receiver_count() < SOCKETS_IN_A_ROW) {
            return row.subscribe();
        }
        let (row, place) = watch::channel(());
        rows.push(row);
        place
    }
}

async fn wake<T>(rows: Rows, mut source: watch::Receiver<T>) {
    while source.changed().await.is_ok() {
        rows.lock().retain(|row| !row.is_closed());
        let rows = rows.lock().clone();
        for row in rows {
            row.send_replace(());
            tokio::task::yield_now().await;
        }
    }
}

#[test]
fn other_work_waits_for_few_of_a_crowd_and_all_are_woken() {
    use std::cell::Cell;
    use std::rc::Rc;

    actix_web::rt::System::new().block_on(async {
        let ((state, source), crowd, woken) = (watch::channel(0), Crowd::default(), Rc::new(Cell::new(0)));
        let sockets = (0..1000).map(|_| {
            let (mut place, woken) = (crowd.join(&source), woken.clone());
            actix_web::rt::spawn(
                async move { place.changed().await.map(|()| woken.update(|count| count + 1)) },
            )
        });
        let mut sockets: Vec<_> = sockets.collect();
        actix_web::rt::spawn(async {}).await.unwrap();
        state.send_replace(1);
        sockets.remove(0).await.unwrap().unwrap();
        actix_web::rt::spawn(async {}).await.unwrap();
        assert!(woken.get() <= 4 * SOCKETS_IN_A_ROW, "{} were ahead", woken.get());
        futures_util::future::join_all(sockets).await;
        assert_eq!(woken.get(), 1000);
    });
}
