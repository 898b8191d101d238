//! The network between the arena and Postgres.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};

pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    links: Mutex<Vec<Weak<Link>>>,
    is_silent: AtomicBool,
    refused: AtomicUsize,
}

struct Link {
    client: TcpStream,
    server: UnixStream,
    is_silent: AtomicBool,
}

impl Proxy {
    pub fn to(socket: PathBuf) -> Proxy {
        let (listener, shared) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Shared>::default());
        let (port, weak) = (listener.local_addr().unwrap().port(), Arc::downgrade(&shared));
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Some(shared) = weak.upgrade() else { break };
                let Ok(server) = UnixStream::connect(&socket) else {
                    shared.refused.fetch_add(1, Ordering::Relaxed);
                    continue;
                };
                let _ = client.set_nodelay(true);
                let link = Arc::new(Link {
                    client,
                    server,
                    is_silent: shared.is_silent.load(Ordering::Relaxed).into(),
                });
                shared.links.lock().unwrap().push(Arc::downgrade(&link));
                let back = link.clone();
                std::thread::spawn(move || {
                    link.carry(&link.client, &link.server);
                    link.cut();
                });
                std::thread::spawn(move || {
                    back.carry(&back.server, &back.client);
                    if !back.is_silent.load(Ordering::Relaxed) {
                        back.cut();
                    }
                });
            }
        });
        Proxy { port, shared }
    }

    /// How many connections have found Postgres down.
    pub fn refused(&self) -> usize {
        self.shared.refused.load(Ordering::Relaxed)
    }

    /// Closes every connection.
    pub fn cut(&self) {
        self.links().iter().for_each(|link| link.cut());
    }

    /// Every open connection swallows what is sent from now on, and stays open. New ones work.
    pub fn silence(&self) {
        self.links().iter().for_each(|link| link.is_silent.store(true, Ordering::Relaxed));
    }

    /// New ones are silent too.
    pub fn silence_for_good(&self) {
        self.shared.is_silent.store(true, Ordering::Relaxed);
        self.silence();
    }

    fn links(&self) -> Vec<Arc<Link>> {
        self.shared.links.lock().unwrap().iter().filter_map(Weak::upgrade).collect()
    }
}

impl Drop for Proxy {
    /// Wakes the listener, which then ends.
    fn drop(&mut self) {
        self.shared = Arc::default();
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

impl Link {
    fn carry(&self, mut from: impl Read, mut to: impl Write) {
        let mut bytes = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut bytes) {
            if !self.is_silent.load(Ordering::Relaxed) && to.write_all(&bytes[..length]).is_err() {
                break;
            }
        }
    }

    fn cut(&self) {
        let _ = (self.client.shutdown(Shutdown::Both), self.server.shutdown(Shutdown::Both));
    }
}
