//! Makes the books in `arena/tournaments/books`, for `scripts/build-books`.
//!
//! Nothing here reads a clock, and the engines count in whole numbers, so the output depends on the arguments alone.

mod judge;
mod proposals;
mod selection;

use std::error::Error;

use arena_rules::Variant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [game, size, count] = &arguments[..] else {
        return Err("usage: arena-bookmaker GAME SIZE COUNT > BOOK".into());
    };
    print!("{}", selection::book(Variant::new(game.parse()?, size.parse()?)?, count.parse()?));
    Ok(())
}
