//! Notices when the whole process stands still, as when it is stopped or the machine sleeps, so that no
//! bot on the real clock loses for that.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use parking_lot::{Mutex, MutexGuard};

use crate::{Failure, HostFault, Stop};

const BEAT: Duration = Duration::from_millis(20);
const STALL: Duration = Duration::from_millis(250);

struct Pulse {
    last_beat: Instant,
    last_stall_ended: Option<Instant>,
}

static PULSE: LazyLock<Mutex<Pulse>> = LazyLock::new(|| {
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(BEAT);
            drop(beat());
        }
    });
    Mutex::new(Pulse { last_beat: Instant::now(), last_stall_ended: None })
});

fn beat() -> MutexGuard<'static, Pulse> {
    let mut pulse = PULSE.lock();
    let now = Instant::now();
    if now - std::mem::replace(&mut pulse.last_beat, now) > STALL {
        pulse.last_stall_ended = Some(now);
    }
    pulse
}

/// The time at which a real clock starts.
pub fn now() -> Instant {
    beat().last_beat
}

/// Whose doing it is that a real clock, started by [`now`], has run out.
pub fn lateness(began: Instant, allowance: Duration) -> Stop {
    match beat().last_stall_ended {
        Some(ended) if ended > began => HostFault::Stalled.into(),
        _ => Failure::late(allowance).into(),
    }
}
