//! Clocks and sleep. Every clock shows the time that the bot has been charged.

use std::time::Duration;

use wasmtime::{Caller, Linker, Result};

use super::streams::{has_input, wait_for_input};
use super::syscall::{Errno, INPUT, offer, system_call, write_u32};
use crate::abi::{BotKind, WASI_MODULE};
use crate::imports::call::Call;
use crate::instance::meter::{IMPORT_FUEL, SLOW_BYTE_FUEL};
use crate::instance::state::InstanceState;

const DATE_CLOCK: u32 = 0;
const SUBSCRIPTION_BYTES: usize = 48;
const EVENT_BYTES: usize = 32;
const MOST_SUBSCRIPTIONS: u32 = 64;
const TIMER: u8 = 0;
const READABLE: u8 = 1;

pub(super) fn add_to(linker: &mut Linker<InstanceState>, kind: BotKind) -> Result<()> {
    linker.func_wrap(WASI_MODULE, "clock_time_get", clock_time_get)?;
    offer!(linker: clock_res_get(clock, address));
    if kind == BotKind::Exports {
        offer!(linker: poll_oneoff(list, events, count, done));
    } else {
        linker.func_wrap_async(WASI_MODULE, "poll_oneoff", |caller, arguments| {
            Box::new(poll_or_wait(caller, arguments))
        })?;
    }
    Ok(())
}

fn reading(call: &Call, clock: u32) -> Duration {
    call.time_used() + if clock == DATE_CLOCK { call.state.wasi.epoch } else { Duration::ZERO }
}

fn clock_time_get(
    mut caller: Caller<InstanceState>,
    clock: u32,
    _precision: u64,
    address: u32,
) -> Result<u32> {
    Call::make(&mut caller, "clock_time_get", IMPORT_FUEL, |call| {
        let nanos = reading(call, clock).as_nanos() as u64;
        call.memory.write(address, &nanos.to_le_bytes())?;
        Ok(Errno::Success as u32)
    })
}

fn clock_res_get(call: &mut Call, _clock: u32, address: u32) -> Result<()> {
    Ok(call.memory.write(address, &1u64.to_le_bytes())?)
}

async fn poll_or_wait(
    mut caller: Caller<'_, InstanceState>,
    (list, events, count, done): (u32, u32, u32, u32),
) -> Result<u32> {
    loop {
        let errno =
            system_call(&mut caller, "poll_oneoff", |call| poll_oneoff(call, list, events, count, done))?;
        if errno != Errno::WouldBlock as u32 {
            return Ok(errno);
        }
        wait_for_input(&mut caller).await?;
    }
}

/// Moves the clock on to the first thing that is due. It would block if only input could be that.
fn poll_oneoff(call: &mut Call, list: u32, events: u32, count: u32, done: u32) -> Result<()> {
    if !(1..=MOST_SUBSCRIPTIONS).contains(&count) {
        return Err(Errno::Invalid.into());
    }
    call.charge(u64::from(count) * SUBSCRIPTION_BYTES as u64 * SLOW_BYTE_FUEL)?;
    let subscriptions: Vec<[u8; SUBSCRIPTION_BYTES]> =
        call.memory.at(list, count as usize * SUBSCRIPTION_BYTES)?.as_chunks().0.to_vec();
    let waits: Vec<_> = subscriptions.iter().map(|subscription| wait(call, subscription)).collect();
    let shortest = waits.iter().flatten().min().copied().ok_or(Errno::WouldBlock)?;
    let fuel = call.state.meter.sleep(shortest)?;
    call.charge(fuel)?;

    let due = subscriptions.iter().zip(waits).filter(|(_, wait)| *wait == Some(shortest));
    let due = due.map(|(subscription, _)| {
        let mut event = [0; EVENT_BYTES];
        event[..8].copy_from_slice(&subscription[..8]);
        (event[10], event[16]) = (subscription[8], 1);
        event
    });
    let due: Vec<_> = due.collect();
    call.memory.write(events, due.as_flattened())?;
    write_u32(call, done, due.len())
}

/// How long until it is due, unless that is up to the arena.
fn wait(call: &Call, subscription: &[u8; SUBSCRIPTION_BYTES]) -> Option<Duration> {
    let [_, kind, subject, time, _, flags] =
        [0, 1, 2, 3, 4, 5].map(|word| u64::from_le_bytes(subscription.as_chunks().0[word]));
    let (time, is_absolute) = (Duration::from_nanos(time), flags & 1 == 1);
    match kind as u8 {
        TIMER if is_absolute => Some(time.saturating_sub(reading(call, subject as u32))),
        TIMER => Some(time),
        READABLE if subject as u32 == INPUT && !has_input(call.state) => None,
        _ => Some(Duration::ZERO),
    }
}
