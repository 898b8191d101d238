use std::mem;
use std::sync::atomic::Ordering;
use std::time::Duration;

use arena_referee::{Fault, Span};
use arena_rules::{Point, Position};
use arena_sdk::Report;
use arena_sdk::wire::{BUFFER_BYTES, Clocks, Decision, Request};
use wasmtime::{Instance, Memory, Store, Trap, TypedFunc, UpdateDeadline};

use crate::check::{BUFFER, CHOOSE, INITIALIZE, START};
use crate::imports::BadAddress;
use crate::meter::{Meter, Overrun};
use crate::state::{Limiter, State};
use crate::{HostFault, Program};

/// What a bot did with one request.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The point that it named, which may be illegal.
    pub answer: Result<Point, Failure>,
    pub used: Duration,
    pub report: Report,
    /// The bot's own bytes, which need not be text.
    pub log: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub fault: Fault,
    /// What the bot did, in the arena's words, to follow its name: "overflowed its stack".
    pub deed: String,
}

/// One bot in one game. It starts at its first request, and keeps its memory until it is dropped.
pub struct Player {
    program: Program,
    startup: Duration,
    store: Option<Store<State>>,
    exports: Option<Exports>,
    request_bytes: Vec<u8>,
}

struct Exports {
    memory: Memory,
    buffer: usize,
    choose: TypedFunc<u32, u32>,
}

impl Player {
    /// `startup` is the time allowed before the first move's own.
    pub fn new(program: &Program, startup: Duration) -> Player {
        Player { program: program.clone(), startup, store: None, exports: None, request_bytes: Vec::new() }
    }

    /// Asks for a move. `position` is where the request's moves lead.
    pub fn choose(&mut self, request: &Request, position: &Position) -> Result<Reply, HostFault> {
        if self.program.interrupted.load(Ordering::Relaxed) {
            return Err(HostFault::Interrupted);
        }
        let store = self.store.get_or_insert_with(|| new_store(&self.program, request, position));
        store.data_mut().position.clone_from(position);
        let exports = match &mut self.exports {
            Some(exports) => exports,
            none => {
                let clocks = Clocks { allowance: self.startup, ..request.clocks };
                Request { decision: Decision::Start, clocks, ..request.clone() }
                    .write(&mut self.request_bytes);
                // What instantiation costs depends on the platform, so it must not show on the bot's own clock.
                let started = match timed(store, &clocks, |store| self.program.prepared.instantiate(store))?.0
                {
                    Ok(instance) => {
                        timed(store, &clocks, |store| start(store, instance, &self.request_bytes))?.0
                    }
                    Err(failure) => Err(failure),
                };
                match started {
                    Ok(exports) => none.insert(exports),
                    Err(Failure { fault, deed }) => {
                        let failure = Failure { fault, deed: format!("{deed} while starting") };
                        return Ok(reply(store, Err(failure), Duration::ZERO));
                    }
                }
            }
        };
        request.write(&mut self.request_bytes);
        let (code, used) = timed(store, &request.clocks, |store| {
            let length = exports.send(store, &self.request_bytes)?;
            exports.choose.call(store, length)
        })?;
        Ok(reply(store, code.and_then(point_of), used))
    }
}

impl Exports {
    fn send(&self, store: &mut Store<State>, request: &[u8]) -> wasmtime::Result<u32> {
        self.memory.write(store, self.buffer, request)?;
        Ok(request.len() as u32)
    }
}

fn new_store(program: &Program, request: &Request, position: &Position) -> Store<State> {
    let state = State {
        memory: None,
        limiter: Limiter { memory_limit: request.memory_limit, refused_memory: false },
        meter: Meter::begin(&request.clocks),
        position: position.clone(),
        report: Report::default(),
        log: Default::default(),
    };
    let mut store = Store::new(program.prepared.module().engine(), state);
    store.limiter(|state| &mut state.limiter);
    let interrupted = program.interrupted.clone();
    store.epoch_deadline_callback(move |mut store| {
        if interrupted.load(Ordering::Relaxed) {
            return Err(HostFault::Interrupted.into());
        }
        store.data_mut().meter.tick()?;
        Ok(UpdateDeadline::Continue(1))
    });
    store
}

fn start(store: &mut Store<State>, instance: Instance, request: &[u8]) -> wasmtime::Result<Exports> {
    let memory = instance.get_memory(&mut *store, "memory").ok_or(BadAddress(BUFFER))?;
    store.data_mut().memory = Some(memory);
    if let Some(initialize) = instance.get_func(&mut *store, INITIALIZE) {
        initialize.typed::<(), ()>(&*store)?.call(&mut *store, ())?;
    }
    let buffer = instance.get_typed_func::<(), u32>(&mut *store, BUFFER)?.call(&mut *store, ())? as usize;
    if buffer + BUFFER_BYTES > memory.data_size(&*store) {
        return Err(BadAddress(BUFFER).into());
    }
    let exports = Exports { memory, buffer, choose: instance.get_typed_func(&mut *store, CHOOSE)? };
    if let Some(start) = instance.get_func(&mut *store, START) {
        let length = exports.send(store, request)?;
        start.typed::<u32, ()>(&*store)?.call(&mut *store, length)?;
    }
    Ok(exports)
}

/// Runs guest code on the clock. An answer that comes late is a failure like no answer at all.
fn timed<T>(
    store: &mut Store<State>,
    clocks: &Clocks,
    run: impl FnOnce(&mut Store<State>) -> wasmtime::Result<T>,
) -> Result<(Result<T, Failure>, Duration), HostFault> {
    let meter = Meter::begin(clocks);
    store.data_mut().meter = meter;
    store.set_fuel(meter.fuel())?;
    store.set_epoch_deadline(1);
    let result = run(store);
    let used = meter.used(store.get_fuel()?);
    let result = match result {
        Ok(_) if used > clocks.allowance => Err(late(clocks)),
        Ok(value) => Ok(value),
        Err(error) => Err(blame(error, store.data(), clocks)?),
    };
    Ok((result, used))
}

fn late(clocks: &Clocks) -> Failure {
    Failure { fault: Fault::Time, deed: format!("took more than the {} allowed", Span(clocks.allowance)) }
}

/// Tells the bot's failures from the host's.
fn blame(error: wasmtime::Error, state: &State, clocks: &Clocks) -> Result<Failure, HostFault> {
    let failure = |fault, deed: String| Ok(Failure { fault, deed });
    let trap = error.downcast_ref::<Trap>().copied();
    match (trap, error.downcast_ref::<Overrun>(), error.downcast_ref::<BadAddress>()) {
        _ if error.is::<HostFault>() => Err(HostFault::Interrupted),
        (Some(Trap::OutOfFuel), ..) | (_, Some(Overrun::Deadline), _) => Ok(late(clocks)),
        (_, Some(Overrun::Backstop), _) => failure(
            Fault::Time,
            "ran far longer than its metered time (the backstop: this may not repeat)".into(),
        ),
        (Some(Trap::StackOverflow), ..) => {
            failure(Fault::Crash, "overflowed its stack (this may not repeat)".into())
        }
        (_, _, Some(bad_address)) => failure(Fault::Crash, bad_address.to_string()),
        // Without a memory, the refusal was of the one that the module starts with.
        _ if state.limiter.refused_memory && (trap.is_some() || state.memory.is_none()) => failure(
            Fault::Memory,
            format!("was refused more memory (the limit is {} MiB)", state.limiter.memory_limit >> 20),
        ),
        (Some(Trap::UnreachableCodeReached), ..) => failure(Fault::Crash, "panicked or aborted".into()),
        (Some(Trap::MemoryOutOfBounds), ..) => failure(
            Fault::Crash,
            "reached out of bounds in its memory, as Rust and C do when their own stack is full".into(),
        ),
        (Some(trap), ..) => failure(Fault::Crash, format!("crashed ({trap})")),
        (None, ..) => Err(error.into()),
    }
}

fn point_of(code: u32) -> Result<Point, Failure> {
    match code.to_le_bytes() {
        [column, row, 0, 0] => Ok(Point::new(column, row)),
        _ => Err(Failure {
            fault: Fault::IllegalMove,
            deed: format!("answered {}, which is not a point", code as i32),
        }),
    }
}

fn reply(store: &mut Store<State>, answer: Result<Point, Failure>, used: Duration) -> Reply {
    let state = store.data_mut();
    Reply { answer, used, report: mem::take(&mut state.report), log: mem::take(&mut state.log).into() }
}
