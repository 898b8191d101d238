//! Where a bot was when it failed, by the names in its module.

use std::io::{Cursor, Write};

use wasmtime::{FrameInfo, WasmBacktrace};

use crate::error::printable;

pub(crate) const FRAMES: usize = 100;
const LINES: usize = 20;
const NAME_BYTES: usize = 160;
/// The calls between a panic and its trap are the same every time.
const PANIC_MACHINERY: [&str; 5] = ["std::", "core::panicking", "__rust", "rust_", "panic_abort"];

pub(crate) fn in_words(backtrace: &WasmBacktrace) -> Option<String> {
    let names: Vec<_> = backtrace.frames().iter().map(name).collect();
    let is_machinery = |name: &&String| PANIC_MACHINERY.iter().any(|start| name.starts_with(start));
    let machinery = names.iter().take_while(is_machinery).count();
    let is_panic = machinery < names.len() && names[..machinery].iter().any(|name| name.contains("panic"));
    let runs: Vec<_> = names[if is_panic { machinery } else { 0 }..].chunk_by(String::eq).collect();
    let mut lines = vec!["backtrace, innermost first:".to_owned()];
    lines.extend(runs.iter().take(LINES).map(|run| match run.len() {
        1 => format!("  {}", run[0]),
        calls => format!("  {} ({calls} times)", run[0]),
    }));
    lines.extend((runs.len() > LINES || names.len() == FRAMES).then(|| "  and so on".into()));
    if backtrace.frames().iter().all(|frame| frame.func_name().is_none()) {
        lines.push("The module has no function names. To see them, build it without stripping them.".into());
    }
    (!names.is_empty()).then(|| lines.join("\n"))
}

fn name(frame: &FrameInfo) -> String {
    let Some(name) = frame.func_name() else { return format!("function {}", frame.func_index()) };
    // A short name can stand for a huge one, so the writing must stop when the room does.
    let mut room = Cursor::new([0; NAME_BYTES]);
    // The `#` leaves out the hash that ends a Rust name.
    let _ = write!(room, "{:#}", rustc_demangle::demangle(name));
    printable(&String::from_utf8_lossy(&room.get_ref()[..room.position() as usize]))
}
