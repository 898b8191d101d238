//! How often passwords may be tried. Each process counts for itself.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);
const TRIES_FOR_A_NAME: u32 = 10;
/// A whole school may be behind one address.
const TRIES_FOR_AN_ADDRESS: u32 = 600;

pub struct PasswordTries(Mutex<Window>);

struct Window {
    began: Instant,
    /// For each address: its tries in all, and for each name.
    tries: HashMap<Option<IpAddr>, (u32, HashMap<String, u32>)>,
}

impl PasswordTries {
    pub fn new(now: Instant) -> PasswordTries {
        PasswordTries(Mutex::new(Window { began: now, tries: HashMap::new() }))
    }

    /// Counts a try, and says whether it may go ahead. `guessed` is the name whose password is being
    /// checked, if any. Names are counted for each address, so a guesser elsewhere locks nobody out.
    pub fn allow(&self, address: Option<IpAddr>, guessed: Option<&str>, now: Instant) -> bool {
        let mut window = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if now.duration_since(window.began) >= WINDOW {
            *window = Window { began: now, tries: HashMap::new() };
        }
        let (in_all, by_name) = window.tries.entry(address).or_default();
        if *in_all == TRIES_FOR_AN_ADDRESS {
            return false;
        }
        match guessed.map(|name| by_name.entry(key(name)).or_default()) {
            Some(&mut TRIES_FOR_A_NAME) => return false,
            Some(for_name) => *for_name += 1,
            None => {}
        }
        *in_all += 1;
        true
    }

    /// Whoever is at this address has proved to be the user, so their wrong tries are forgotten.
    pub fn forgive(&self, address: Option<IpAddr>, name: &str) {
        let mut window = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        window.tries.get_mut(&address).map(|(_, by_name)| by_name.remove(&key(name)));
    }
}

fn key(name: &str) -> String {
    arena_store::name_key(name).chars().take(64).collect()
}

#[test]
fn a_guesser_is_stopped_for_a_minute_and_a_classroom_is_not() {
    let (now, school, home) = (Instant::now(), Some([127, 0, 0, 1].into()), Some([127, 0, 0, 2].into()));
    let tries = PasswordTries::new(now);
    let guess = |address, name: &str| tries.allow(address, Some(name), now);
    assert_eq!((0..1000).filter(|turn| guess(school, ["ada", "ADA"][turn % 2])).count(), 10);
    assert!(guess(home, "ada") && tries.allow(school, None, now));
    tries.forgive(school, "Ada");
    assert!(guess(school, "ada"));
    assert_eq!((0..1000).filter(|turn| guess(school, &format!("pupil{}", turn / 5))).count(), 588);
    assert!(tries.allow(school, Some("ada"), now + WINDOW));
}
