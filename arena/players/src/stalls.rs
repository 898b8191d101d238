//! Notices when the whole process stands still, as when it is stopped or the machine sleeps, so that no
//! bot on the real clock loses for that.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use crate::{BotFailure, HostFault, NoAnswer};

const BEAT: Duration = Duration::from_millis(20);
const STALL: Duration = Duration::from_millis(250);

struct Heartbeat {
    last_beat: Instant,
    last_stall_ended: Option<Instant>,
}

static HEARTBEAT: LazyLock<Mutex<Heartbeat>> = LazyLock::new(|| {
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(BEAT);
            drop(beat());
        }
    });
    Mutex::new(Heartbeat { last_beat: Instant::now(), last_stall_ended: None })
});

fn beat() -> MutexGuard<'static, Heartbeat> {
    let mut heartbeat = HEARTBEAT.lock();
    let now = Instant::now();
    if now - std::mem::replace(&mut heartbeat.last_beat, now) > STALL {
        heartbeat.last_stall_ended = Some(now);
    }
    heartbeat
}

/// The time at which a real clock starts.
pub fn now() -> Instant {
    beat().last_beat
}

/// Whose doing it is that a real clock, started by [`now`], has run out.
pub fn lateness(began: Instant, allowance: Duration) -> NoAnswer {
    match beat().last_stall_ended {
        Some(ended) if ended > began => HostFault::Stalled.into(),
        _ => BotFailure::late(allowance).into(),
    }
}
