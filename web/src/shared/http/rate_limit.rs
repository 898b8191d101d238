//! How often things may be done in a minute. Each process counts for itself.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use arena_store::User;
use parking_lot::Mutex;

use crate::shared::error::{Result, WebError};

const WINDOW: Duration = Duration::from_secs(60);

/// A whole school may be behind one address, so the limit that bites is the one for a name.
pub struct RateLimits {
    /// The name is the one whose password is guessed.
    pub passwords: RateLimit,
    /// For those who have given the password before, so that a guesser at their address cannot use up their tries.
    pub known_passwords: RateLimit,
    /// New guests, and their changes of name.
    pub guests: RateLimit,
    pub tables: RateLimit,
    pub messages: RateLimit,
    /// Moves, and all else that is asked of a table.
    pub commands: RateLimit,
    /// Of a user's own data.
    pub exports: RateLimit,
    /// Of files on the Open page, which needs no name.
    pub opened_files: RateLimit,
}

impl RateLimits {
    pub fn new() -> RateLimits {
        RateLimits {
            passwords: RateLimit::new(10, 600),
            known_passwords: RateLimit::new(10, 600),
            guests: RateLimit::new(10, 1200),
            tables: RateLimit::new(20, 1200),
            messages: RateLimit::new(30, 6000),
            commands: RateLimit::new(1200, u32::MAX),
            exports: RateLimit::new(5, 600),
            opened_files: RateLimit::new(0, 300),
        }
    }

    /// When someone who is signed in is asked for their password.
    pub fn count_own_password(&self, address: Option<IpAddr>, user: &User) -> Result<()> {
        self.known_passwords.count(address, Some(&user.name))
    }

    /// Of a row on a roster. A classmate's id is as well worth guessing as a password.
    pub fn count_claim(&self, address: Option<IpAddr>, user: &User) -> Result<()> {
        self.passwords.count(address, Some(&format!("roster/{}", user.id)))
    }
}

pub struct RateLimit {
    for_a_name: u32,
    for_an_address: u32,
    window: Mutex<Window>,
}

struct Window {
    began: Instant,
    /// For each address: its tries in all, and for each name.
    tries: HashMap<Option<IpAddr>, (u32, HashMap<String, u32>)>,
}

impl RateLimit {
    pub fn new(for_a_name: u32, for_an_address: u32) -> RateLimit {
        let window = Mutex::new(Window { began: Instant::now(), tries: HashMap::new() });
        RateLimit { for_a_name, for_an_address, window }
    }

    /// Counts a try, unless it is one too many.
    pub fn count(&self, address: Option<IpAddr>, name: Option<&str>) -> Result<()> {
        if self.allow(address, name, Instant::now()) {
            return Ok(());
        }
        Err(WebError::over_limit("too many tries; wait a minute").translated_as("too-many-tries"))
    }

    /// By id, since a guest can change their name.
    pub fn count_user(&self, address: Option<IpAddr>, user: &User) -> Result<()> {
        self.count(address, Some(&user.id.to_string()))
    }

    /// Whoever is at this address has proved to be the user, so their wrong tries are forgotten.
    pub fn forgive(&self, address: Option<IpAddr>, name: &str) {
        if let Some((_, by_name)) = self.window.lock().tries.get_mut(&address.map(subscriber_of)) {
            by_name.remove(&key(name));
        }
    }

    /// Names are counted for each address, so a guesser elsewhere locks nobody out.
    fn allow(&self, address: Option<IpAddr>, name: Option<&str>, now: Instant) -> bool {
        let mut window = self.window.lock();
        if now.duration_since(window.began) >= WINDOW {
            *window = Window { began: now, tries: HashMap::new() };
        }
        let (in_all, by_name) = window.tries.entry(address.map(subscriber_of)).or_default();
        if *in_all == self.for_an_address {
            return false;
        }
        match name.map(|name| by_name.entry(key(name)).or_default()) {
            Some(for_name) if *for_name == self.for_a_name => return false,
            Some(for_name) => *for_name += 1,
            None => {}
        }
        *in_all += 1;
        true
    }
}

/// With IPv6, one subscriber has a whole /64 to choose addresses from.
pub fn subscriber_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(own) => IpAddr::V6((own.to_bits() >> 64 << 64).into()),
    }
}

fn key(name: &str) -> String {
    arena_store::name_key(name).chars().take(64).collect()
}

#[test]
fn a_guesser_is_stopped_for_a_minute_and_a_classroom_is_not() {
    let tries = RateLimits::new().passwords;
    let (now, school, home) = (Instant::now(), Some([127, 0, 0, 1].into()), Some([127, 0, 0, 2].into()));
    let guess = |address, name: &str| tries.allow(address, Some(name), now);
    assert_eq!((0..1000).filter(|turn| guess(school, ["ada", "ADA"][turn % 2])).count(), 10);
    assert!(guess(home, "ada") && tries.allow(school, None, now));
    tries.forgive(school, "Ada");
    assert!(guess(school, "ada"));
    assert_eq!((0..1000).filter(|turn| guess(school, &format!("pupil{}", turn / 5))).count(), 588);
    assert!(tries.allow(school, Some("ada"), now + WINDOW));
}

#[test]
fn a_guesser_gains_nothing_by_the_other_addresses_of_their_ipv6_network() {
    let (tries, now) = (RateLimits::new().passwords, Instant::now());
    let guess = |network, host| {
        tries.allow(Some([0x2001, 0xdb8, 0, network, 0, 0, 0, host].into()), Some("ada"), now)
    };
    assert_eq!((0..100).filter(|&host| guess(1, host)).count(), 10);
    assert!(guess(2, 1));
}

#[test]
fn a_hundred_busy_pupils_behind_one_address_meet_no_limit() {
    let (RateLimits { guests, tables, messages, commands, .. }, now) = (RateLimits::new(), Instant::now());
    for (limit, each) in [(guests, 5), (tables, 10), (messages, 30), (commands, 200)] {
        assert!((0..100 * each).all(|turn| limit.allow(None, Some(&format!("pupil{}", turn % 100)), now)));
    }
}
