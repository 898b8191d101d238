//! How much of something requests may hold at once: those from one address, and all together.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::shared::http::rate_limit::subscriber_of;

pub struct ConcurrencyLimit {
    for_an_address: usize,
    in_all: usize,
    held: Mutex<Held>,
}

#[derive(Default)]
struct Held {
    in_all: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// It is given back when it is dropped.
pub struct Permit {
    limit: Arc<ConcurrencyLimit>,
    address: Option<IpAddr>,
    amount: usize,
}

impl ConcurrencyLimit {
    pub fn new(for_an_address: usize, in_all: usize) -> Arc<ConcurrencyLimit> {
        Arc::new(ConcurrencyLimit { for_an_address, in_all, held: Mutex::default() })
    }

    /// Without an address, only the total counts. An amount that could never fit counts as all that an address may hold.
    pub fn take(self: &Arc<Self>, address: Option<IpAddr>, amount: usize) -> Option<Permit> {
        let (address, amount) = (address.map(subscriber_of), amount.min(self.for_an_address));
        let mut held = self.held.lock();
        let own = amount + address.and_then(|address| held.by_address.get(&address)).unwrap_or(&0);
        if own > self.for_an_address || amount > self.in_all - held.in_all {
            return None;
        }
        held.in_all += amount;
        held.by_address.extend(address.filter(|_| amount > 0).map(|address| (address, own)));
        Some(Permit { limit: self.clone(), address, amount })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.limit.held.lock();
        held.in_all -= self.amount;
        if let Some(address) = self.address
            && let Some(own) = held.by_address.remove(&address).filter(|&own| own > self.amount)
        {
            held.by_address.insert(address, own - self.amount);
        }
    }
}

#[test]
fn one_address_cannot_take_all_and_what_is_given_back_leaves_no_trace() {
    let limit = ConcurrencyLimit::new(10, 25);
    let take =
        |network, host, amount| limit.take(Some([0x2001, 0xdb8, 0, network, 0, 0, 0, host].into()), amount);
    let mut permits: Vec<_> = (0..20).filter_map(|host| take(1, host, 3)).collect();
    assert_eq!(permits.len(), 3);
    permits.push(take(2, 1, 99).unwrap());
    permits.extend((0..20).filter_map(|_| limit.take(None, 1)));
    assert_eq!(permits.len(), 10);
    assert!(take(3, 1, 1).is_none());
    permits.clear();
    assert!(take(1, 1, 10).is_some() && take(1, 1, 0).is_some() && limit.held.lock().by_address.is_empty());
}
