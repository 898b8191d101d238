//! Memory is set aside before a game begins, for all that its bots may take, so that none is refused
//! memory for what other games do.

use std::sync::Arc;

use arena_players::HostFault;
use parking_lot::{Condvar, Mutex};
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// A game at the usual limit, and a person's opponent beside it.
const LEAST_DEFAULT: u64 = 1100 << 20;

#[derive(Clone)]
pub struct MemoryBudget(Arc<Shared>);

struct Shared {
    total: u64,
    queue: Mutex<Queue>,
    changed: Condvar,
}

/// First come, first served, so that small games cannot keep a large one waiting for ever.
#[derive(Default)]
struct Queue {
    reserved: u64,
    arrived: u64,
    served: u64,
}

/// Gives the memory back when it is dropped.
pub struct MemoryReservation {
    budget: MemoryBudget,
    bytes: u64,
}

impl MemoryBudget {
    pub fn new(total: u64) -> MemoryBudget {
        MemoryBudget(Arc::new(Shared { total, queue: Mutex::default(), changed: Condvar::new() }))
    }

    /// Half of what this machine, or its container, has.
    pub fn default_bytes() -> u64 {
        let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let bytes = System::new_with_specifics(ram).map_or(0, |system| {
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        (bytes / 2).max(LEAST_DEFAULT)
    }

    pub fn bytes(&self) -> u64 {
        self.0.total
    }

    /// Refuses what could never be reserved.
    pub fn admits(&self, bytes: u64) -> Result<(), HostFault> {
        if bytes <= self.0.total {
            return Ok(());
        }
        Err(HostFault::Runtime(format!(
            "one game may take {} MiB, and the budget for all is {} MiB; lower `memory`, or raise --memory-budget",
            bytes.div_ceil(1 << 20),
            self.0.total >> 20
        )))
    }

    /// Waits until so much is free.
    pub fn reserve(&self, bytes: u64) -> Result<MemoryReservation, HostFault> {
        self.admits(bytes)?;
        let mut queue = self.0.queue.lock();
        let ticket = queue.arrived;
        queue.arrived += 1;
        let must_wait = |queue: &mut Queue| queue.served != ticket || queue.reserved + bytes > self.0.total;
        self.0.changed.wait_while(&mut queue, must_wait);
        queue.served += 1;
        queue.reserved += bytes;
        self.wake(&queue);
        Ok(MemoryReservation { budget: self.clone(), bytes })
    }

    fn wake(&self, queue: &Queue) {
        if queue.served != queue.arrived {
            self.0.changed.notify_all();
        }
    }
}

impl Drop for MemoryReservation {
    fn drop(&mut self) {
        let mut queue = self.budget.0.queue.lock();
        queue.reserved -= self.bytes;
        self.budget.wake(&queue);
    }
}

#[test]
fn a_small_game_waits_behind_a_large_one_that_does_not_fit_yet() {
    let (budget, order) = (MemoryBudget::new(10), Mutex::new(Vec::new()));
    let first = budget.reserve(6).unwrap();
    std::thread::scope(|scope| {
        for (arrived, bytes) in [(2, 10), (3, 1)] {
            let (budget, order) = (&budget, &order);
            scope.spawn(move || budget.reserve(bytes).map(|_held| order.lock().push(bytes)));
            while budget.0.queue.lock().arrived < arrived {
                std::thread::yield_now();
            }
        }
        assert_eq!(budget.0.queue.lock().reserved, 6);
        drop(first);
    });
    assert_eq!((order.into_inner(), budget.0.queue.lock().reserved), (vec![10, 1], 0));
    assert!(budget.reserve(11).is_err());
}
