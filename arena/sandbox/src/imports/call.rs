//! One call from a bot to the host: the memory that it may name, and what the call costs.

use std::time::Duration;

use wasmtime::{Caller, Result, Trap};

use crate::abi::MEMORY;
use crate::instance::state::InstanceState;
use crate::instance::traps::BadAddress;

pub(crate) struct Call<'a> {
    pub memory: Memory<'a>,
    pub state: &'a mut InstanceState,
    fuel: u64,
}

pub(crate) struct Memory<'a> {
    bytes: &'a mut [u8],
    import: &'static str,
}

impl Call<'_> {
    /// Takes `price`, and does the work.
    pub fn make<T>(
        caller: &mut Caller<InstanceState>,
        import: &'static str,
        price: u64,
        work: impl FnOnce(&mut Call) -> Result<T>,
    ) -> Result<T> {
        let fuel = caller.get_fuel()?;
        // A start function runs before the host has been handed the memory.
        let memory = caller.data().memory.or_else(|| caller.get_export(MEMORY)?.into_memory());
        let (bytes, state) = memory.ok_or(BadAddress(import))?.data_and_store_mut(&mut *caller);
        let mut call = Call { memory: Memory { bytes, import }, state, fuel };
        let result = call.charge(price).and_then(|()| work(&mut call));
        let left = call.fuel;
        caller.set_fuel(left).and(result)
    }

    pub fn charge(&mut self, fuel: u64) -> Result<()> {
        self.fuel = self.fuel.saturating_sub(fuel);
        if self.fuel == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(()) }
    }

    pub fn time_left(&self) -> Duration {
        self.state.meter.left(self.fuel)
    }

    /// All the time that the bot has used in this game.
    pub fn time_used(&self) -> Duration {
        self.state.earlier_time + self.state.meter.used(self.fuel)
    }
}

impl Memory<'_> {
    pub fn at(&mut self, address: u32, length: usize) -> Result<&mut [u8], BadAddress> {
        self.bytes.get_mut(address as usize..address as usize + length).ok_or(BadAddress(self.import))
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), BadAddress> {
        self.at(address, bytes.len()).map(|room| room.copy_from_slice(bytes))
    }
}
