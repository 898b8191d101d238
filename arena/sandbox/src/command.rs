//! A WASI command on a fiber. It runs only while the arena waits for its answer, and is paused at each
//! thing that it writes, so that it cannot think on after its move.

use std::collections::VecDeque;
use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use arena_players::{Heard, HostFault, Link, Stop};
use arena_sdk::wire::{Clocks, Request};
use parking_lot::{Mutex, MutexGuard};
use wasmtime::{Caller, InstancePre, Store};

use crate::Program;
use crate::blame::blame;
use crate::interface::{MAIN, MEMORY};
use crate::meter::{Meter, Overrun};
use crate::state::State;
use crate::wasi::Exit;

/// What the paused engine and the arena share, since the fiber holds the store for the whole game.
#[derive(Clone, Default)]
pub(crate) struct Console(Arc<Mutex<Exchange>>);

#[derive(Default)]
pub(crate) struct Exchange {
    pub input: VecDeque<u8>,
    heard: Option<Heard>,
    next_meter: Option<Meter>,
    used: Duration,
    memory: u64,
}

impl Console {
    pub fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock()
    }

    fn take_readings(&self, state: &State, fuel_left: u64) -> Duration {
        let mut exchange = self.lock();
        (exchange.used, exchange.memory) = (state.meter.used(fuel_left), state.limiter.memory_bytes);
        exchange.used
    }
}

/// From inside a call of the engine's: tells the arena, and returns when the arena listens again.
pub(crate) async fn pause(caller: &mut Caller<'_, State>, heard: Heard) -> wasmtime::Result<()> {
    let console = caller.data().wasi.console.clone().unwrap_or_default();
    let used = console.take_readings(caller.data(), caller.get_fuel()?);
    if caller.data().meter.is_late(used) {
        return Err(Overrun::Deadline.into());
    }
    console.lock().heard = Some(heard);
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
    let Some(meter) = console.lock().next_meter.take() else { return Ok(()) };
    caller.data_mut().earlier_time += used;
    State::start_meter(caller, meter)
}

pub(crate) struct Command {
    program: Program,
    console: Console,
    life: Life,
    /// For one game, since it costs nothing to find out.
    answers_about: OnceLock<bool>,
}

enum Life {
    /// It gives the reason for the end, and the last of the log.
    Running(Pin<Box<dyn Future<Output = (Stop, Vec<u8>)> + Send>>),
    Ended(Stop),
}

impl Command {
    pub fn new(program: &Program, request: &Request) -> Command {
        let (mut store, prepared, console) =
            (program.store(request), program.prepared.clone(), Console::default());
        store.data_mut().wasi.console = Some(console.clone());
        let shared = console.clone();
        let life = async move {
            let error = run(&mut store, &prepared, &shared).await.err().unwrap_or_else(|| Exit(0).into());
            shared.take_readings(store.data(), store.get_fuel().unwrap_or(0));
            (blame(error, store.data_mut()), store.data_mut().log.take())
        };
        Command {
            program: program.clone(),
            console,
            answers_about: OnceLock::new(),
            life: Life::Running(Box::pin(life)),
        }
    }
}

async fn run(
    store: &mut Store<State>,
    prepared: &InstancePre<State>,
    console: &Console,
) -> wasmtime::Result<()> {
    let meter =
        console.lock().next_meter.take().ok_or_else(|| HostFault::runtime("an engine has no clock"))?;
    State::start_meter(&mut *store, meter)?;
    let instance = prepared.instantiate_async(&mut *store).await?;
    // What instantiation costs depends on the platform, so it must not show on the bot's own clock. But a start
    // function that has played on into the game gets no time back.
    if store.data().earlier_time.is_zero() {
        let meter = store.data().meter.again();
        State::start_meter(&mut *store, meter)?;
    }
    store.data_mut().memory = instance.get_memory(&mut *store, MEMORY);
    instance.get_typed_func::<(), ()>(&mut *store, MAIN)?.call_async(store, ()).await
}

impl Link for Command {
    fn begin(&mut self, clocks: &Clocks, tolerance: Duration) {
        self.console.lock().next_meter = Some(Meter::begin(clocks, tolerance));
    }

    fn send(&mut self, text: &str) {
        self.console.lock().input.extend(text.bytes());
    }

    fn hear(&mut self, _: Option<Duration>) -> Result<Heard, Stop> {
        self.program.refuse_if_interrupted()?;
        let running = match &mut self.life {
            Life::Running(running) => running,
            Life::Ended(stop) => return Err(stop.clone()),
        };
        match running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => Ok(self.console.lock().heard.take().unwrap_or(Heard::Nothing)),
            Poll::Ready((stop, log)) => {
                self.life = Life::Ended(stop);
                Ok(Heard::Remark(log))
            }
        }
    }

    fn used(&self) -> Duration {
        self.console.lock().used
    }

    fn memory(&self) -> u64 {
        self.console.lock().memory
    }

    fn answers_about(&self) -> &OnceLock<bool> {
        &self.answers_about
    }

    /// Engines are written for managers that forgive a second or so, and the arena forgives nothing.
    fn told(&self, time: Duration) -> Duration {
        time * 9 / 10
    }
}
