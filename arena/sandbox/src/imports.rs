//! The four functions that a bot may call. None of them reaches outside its own game.

use std::ops::Range;

use arena_rules::{Move, Point, Position};
use arena_sdk::Report;
use arena_sdk::wire::NO_EVALUATION;
use wasmtime::{Caller, Engine, Linker, Result, Trap};

use crate::meter::{BOARD_FUEL_PER_POINT, IMPORT_FUEL};
use crate::state::State;

pub(crate) const MODULE: &str = "arena_v1";
/// Each import's name and type, as `check` spells types.
pub(crate) const IMPORTS: [(&str, &str); 4] = [
    ("time_left", "() -> (i64)"),
    ("write_log", "(i32, i32) -> ()"),
    ("report", "(i32, i32, i32, i32) -> ()"),
    ("board", "(i32) -> ()"),
];
const LONGEST_LINE: u32 = 32;

/// The bot named memory that it does not have.
#[derive(Debug, thiserror::Error)]
#[error("gave `{0}` an address outside its memory")]
pub(crate) struct BadAddress(pub &'static str);

pub(crate) fn linker(engine: &Engine) -> Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(MODULE, "time_left", time_left)?;
    linker.func_wrap(MODULE, "write_log", write_log)?;
    linker.func_wrap(MODULE, "report", report)?;
    linker.func_wrap(MODULE, "board", board)?;
    Ok(linker)
}

fn time_left(mut caller: Caller<State>) -> Result<u64> {
    let fuel_left = charge(&mut caller, 0)?;
    Ok(caller.data().meter.left(fuel_left).as_micros() as u64)
}

fn write_log(mut caller: Caller<State>, address: u32, length: u32) -> Result<()> {
    let (text, state) = borrow(&mut caller, "write_log", span(address, length as usize))?;
    state.write_log(text);
    charge(&mut caller, length.into()).map(drop)
}

fn report(mut caller: Caller<State>, evaluation: i32, depth: u32, address: u32, moves: u32) -> Result<()> {
    let length = 2 * moves.min(LONGEST_LINE);
    let (line, state) = borrow(&mut caller, "report", span(address, length as usize))?;
    let size = state.position.size();
    let on_board = |entry: &Move| entry.point().is_none_or(|point| point.is_on_board(size));
    state.report = Report {
        evaluation: Some(evaluation).filter(|&evaluation| evaluation != NO_EVALUATION),
        depth: u16::try_from(depth).ok().filter(|&depth| depth > 0),
        line: Move::unpack(line).into_iter().take_while(on_board).collect(),
    };
    charge(&mut caller, length.into()).map(drop)
}

fn board(mut caller: Caller<State>, address: u32) -> Result<()> {
    let points = usize::from(caller.data().position.size()).pow(2);
    let (cells, state) = borrow(&mut caller, "board", span(address, points))?;
    for (cell, point) in cells.iter_mut().zip(state.position.variant().points()) {
        *cell = cell_code(&state.position, point);
    }
    charge(&mut caller, points as u64 * BOARD_FUEL_PER_POINT).map(drop)
}

fn cell_code(position: &Position, point: Point) -> u8 {
    match position.stone(point) {
        Some(color) => 1 + color.index() as u8,
        None if position.check(point).is_ok() => 0,
        None => 3,
    }
}

fn span(address: u32, length: usize) -> Range<usize> {
    address as usize..address as usize + length
}

fn borrow<'a>(
    caller: &'a mut Caller<State>,
    import: &'static str,
    span: Range<usize>,
) -> Result<(&'a mut [u8], &'a mut State), BadAddress> {
    // A start function runs before the host has been handed the memory.
    let memory = caller.data().memory.or_else(|| caller.get_export("memory")?.into_memory());
    let (bytes, state) = memory.ok_or(BadAddress(import))?.data_and_store_mut(caller);
    Ok((bytes.get_mut(span).ok_or(BadAddress(import))?, state))
}

/// Takes the price of a call, and returns the fuel that is left.
fn charge(caller: &mut Caller<State>, extra: u64) -> Result<u64> {
    let left = caller.get_fuel()?.saturating_sub(IMPORT_FUEL + extra);
    caller.set_fuel(left)?;
    if left == 0 { Err(Trap::OutOfFuel.into()) } else { Ok(left) }
}
