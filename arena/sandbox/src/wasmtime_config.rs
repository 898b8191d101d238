//! How wasmtime is set up, alike in the arena and in the compiler's process.

use std::num::NonZero;

use wasmtime::{Config, PoolingAllocationConfig, WasmFeatures};

use crate::instance::{backtrace, meter};
use crate::limits;

/// A bot runs on its caller's stack, and overflowing that would abort the process.
pub const THREAD_STACK_BYTES: usize = limits::STACK_BYTES + (3 << 20);

pub(crate) fn config() -> Config {
    let offered = WasmFeatures::WASM2.difference(WasmFeatures::GC_TYPES)
        | WasmFeatures::TAIL_CALL
        | WasmFeatures::EXTENDED_CONST;
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(offered, true)
        .cranelift_nan_canonicalization(true)
        .consume_fuel(true)
        .operator_cost(meter::instruction_costs())
        .epoch_interruption(true)
        .wasm_backtrace_max_frames(NonZero::new(backtrace::FRAMES))
        .max_wasm_stack(limits::STACK_BYTES)
        .async_stack_size(THREAD_STACK_BYTES);
    config
}

pub(crate) fn pool(instances: u32) -> PoolingAllocationConfig {
    let mut pool = PoolingAllocationConfig::new();
    pool.total_core_instances(instances)
        .total_memories(instances)
        .total_tables(instances)
        .total_stacks(instances)
        .table_elements(limits::TABLE_ELEMENTS)
        // Clearing one page by hand is quicker than giving it back to the system and faulting it in again.
        .table_keep_resident(4096)
        // Only a check, and the limits on functions and globals are the ones that explain themselves.
        .max_core_instance_size(1 << 30);
    pool
}
