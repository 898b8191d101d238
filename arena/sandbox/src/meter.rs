//! A bot's time for one request, by either clock.

use std::time::{Duration, Instant};

use arena_players::{Failure, Stop, stalls};
use arena_sdk::wire::Clocks;
use rustix::time::{ClockId, clock_gettime};
use wasmtime::OperatorCost;

/// Raise this with any change to what a bot is charged, a new major version of wasmtime included.
/// Metered games repeat exactly within one version.
pub const METER_VERSION: i32 = 1;

/// One unit of fuel is about one WebAssembly instruction. `docs/sandbox.md` has the measurement.
const FUEL_PER_NANOSECOND: u64 = 10;
/// Each call of an import costs this much, and one more for each byte that it moves.
pub(crate) const IMPORT_FUEL: u64 = 500;
pub(crate) const BOARD_FUEL_PER_POINT: u64 = 200;
/// In place of `IMPORT_FUEL`, for WASI's calls other than reading a clock.
pub(crate) const SYSTEM_CALL_FUEL: u64 = 5000;
/// For bytes that the host works on one by one: the standard streams, paths and random numbers.
pub(crate) const SLOW_BYTE_FUEL: u64 = 100;

const BACKSTOP_FACTOR: u32 = 20;
const BACKSTOP_MARGIN: Duration = Duration::from_secs(1);

/// One unit for most instructions, and the most that wasmtime can charge for those that call into it.
pub(crate) fn instruction_costs() -> OperatorCost {
    let mut costs = OperatorCost::new();
    [
        costs.MemoryGrow,
        costs.TableGrow,
        costs.TableInit,
        costs.TableCopy,
        costs.TableFill,
        costs.ElemDrop,
        costs.RefFunc,
    ] = [u8::MAX; _];
    costs
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Meter {
    allowance: Duration,
    /// The allowance and the tolerance.
    limit: Duration,
    source: Source,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Real {
        began: Instant,
        slept: Duration,
    },
    /// Reading the CPU clock costs more than a quick move, so it is first read at an epoch tick.
    Fuel {
        cpu_at_first_tick: Option<Duration>,
    },
}

/// Why a call was stopped from outside.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(crate) enum Overrun {
    #[error("the time is up")]
    Deadline,
    #[error("the backstop was reached")]
    Backstop,
}

impl Meter {
    pub fn begin(clocks: &Clocks, tolerance: Duration) -> Meter {
        let source = if clocks.real_time {
            Source::Real { began: stalls::now(), slept: Duration::ZERO }
        } else {
            Source::Fuel { cpu_at_first_tick: None }
        };
        Meter { allowance: clocks.allowance, limit: clocks.allowance + tolerance, source }
    }

    /// The same time again, from now.
    pub fn again(&self) -> Meter {
        let real_time = matches!(self.source, Source::Real { .. });
        Meter::begin(
            &Clocks { real_time, allowance: self.allowance, ..Clocks::default() },
            self.limit - self.allowance,
        )
    }

    /// Fuel for a nanosecond more than allowed, so that an empty tank always reads as late.
    pub fn fuel(&self) -> u64 {
        match self.source {
            Source::Real { .. } => i64::MAX as u64,
            Source::Fuel { .. } => (self.limit.as_nanos() as u64 + 1) * FUEL_PER_NANOSECOND,
        }
    }

    pub fn used(&self, fuel_left: u64) -> Duration {
        match self.source {
            Source::Real { began, slept } => began.elapsed() + slept,
            Source::Fuel { .. } => Duration::from_nanos((self.fuel() - fuel_left) / FUEL_PER_NANOSECOND),
        }
    }

    pub fn left(&self, fuel_left: u64) -> Duration {
        self.allowance.saturating_sub(self.used(fuel_left))
    }

    pub fn is_late(&self, used: Duration) -> bool {
        used > self.limit
    }

    pub fn lateness(&self) -> Stop {
        match self.source {
            Source::Real { began, .. } => stalls::lateness(began, self.allowance),
            Source::Fuel { .. } => Failure::late(self.allowance).into(),
        }
    }

    /// Moves the clock on at once. Returns the fuel that this costs.
    pub fn sleep(&mut self, time: Duration) -> Result<u64, Overrun> {
        let time = time.min(self.limit + Duration::from_nanos(1));
        match &mut self.source {
            Source::Real { slept, .. } => *slept += time,
            Source::Fuel { .. } => return Ok(time.as_nanos() as u64 * FUEL_PER_NANOSECOND),
        }
        self.tick().and(Ok(0))
    }

    pub fn tick(&mut self) -> Result<(), Overrun> {
        match &mut self.source {
            Source::Real { began, slept } if began.elapsed() + *slept > self.limit => Err(Overrun::Deadline),
            Source::Real { .. } => Ok(()),
            Source::Fuel { cpu_at_first_tick } => {
                let now = thread_cpu_time();
                let spent = now.saturating_sub(*cpu_at_first_tick.get_or_insert(now));
                if spent > self.limit * BACKSTOP_FACTOR + BACKSTOP_MARGIN {
                    Err(Overrun::Backstop)
                } else {
                    Ok(())
                }
            }
        }
    }
}

pub fn thread_cpu_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backstop_allows_twenty_times_the_budget_and_a_second() {
        let clocks = Clocks { allowance: Duration::from_millis(5), ..Clocks::default() };
        let (mut meter, began) = (Meter::begin(&clocks, Duration::ZERO), thread_cpu_time());
        while meter.tick().is_ok() {}
        assert!(matches!(meter.tick(), Err(Overrun::Backstop)));
        assert!(thread_cpu_time() - began > Duration::from_millis(1100));
    }
}
