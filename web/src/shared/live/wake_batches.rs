//! Waking a topic's sockets a few at a time. Woken all at once, thousands would stand in their thread's queue ahead of
//! every player's move and every request.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread::{self, ThreadId};

use parking_lot::Mutex;
use tokio::sync::watch;

/// About a millisecond of writing.
const BATCH_SIZE: usize = 32;

/// One thread's sockets.
type Batches = Arc<Mutex<Vec<watch::Sender<()>>>>;

#[derive(Default)]
pub struct WakeBatches(Mutex<HashMap<ThreadId, Batches>>);

impl WakeBatches {
    /// Puts a socket of this thread in a batch, which is woken after each later change of `source`.
    pub fn join<T: 'static>(&self, source: &watch::Receiver<T>) -> watch::Receiver<()> {
        let mut threads = self.0.lock();
        let batches = threads.entry(thread::current().id()).or_insert_with(|| {
            let batches = Batches::default();
            actix_web::rt::spawn(wake(batches.clone(), source.clone()));
            batches
        });
        let mut batches = batches.lock();
        if let Some(batch) = batches.iter().rfind(|batch| batch.receiver_count() < BATCH_SIZE) {
            return batch.subscribe();
        }
        let (batch, receiver) = watch::channel(());
        batches.push(batch);
        receiver
    }
}

async fn wake<T>(batches: Batches, mut source: watch::Receiver<T>) {
    while source.changed().await.is_ok() {
        batches.lock().retain(|batch| !batch.is_closed());
        let batches = batches.lock().clone();
        for batch in batches {
            batch.send_replace(());
            tokio::task::yield_now().await;
        }
    }
}

#[test]
fn other_work_waits_for_few_of_a_crowd_and_all_are_woken() {
    use std::cell::Cell;
    use std::rc::Rc;

    actix_web::rt::System::new().block_on(async {
        let ((state, source), batches, woken) =
            (watch::channel(0), WakeBatches::default(), Rc::new(Cell::new(0)));
        let sockets = (0..1000).map(|_| {
            let (mut receiver, woken) = (batches.join(&source), woken.clone());
            actix_web::rt::spawn(
                async move { receiver.changed().await.map(|()| woken.update(|count| count + 1)) },
            )
        });
        let mut sockets: Vec<_> = sockets.collect();
        actix_web::rt::spawn(async {}).await.unwrap();
        state.send_replace(1);
        sockets.remove(0).await.unwrap().unwrap();
        actix_web::rt::spawn(async {}).await.unwrap();
        assert!(woken.get() <= 4 * BATCH_SIZE, "{} were ahead", woken.get());
        futures_util::future::join_all(sockets).await;
        assert_eq!(woken.get(), 1000);
    });
}
