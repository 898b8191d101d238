//! house/search outside the sandbox, for `scripts/bench`: `native GAME` prints how many nodes it searched.
//! Each line of its input has the seconds to think for and then the moves so far. A blank line ends a game.

use std::error::Error;
use std::time::Duration;

use arena_sdk::testing::Harness;
use arena_sdk::{Game, Position};
use house_search::HouseSearch;

/// What the bot keeps in hand on a real clock.
const MARGIN: Duration = Duration::from_millis(35);

fn main() -> Result<(), Box<dyn Error>> {
    let game: Game = std::env::args().nth(1).unwrap_or_default().parse()?;
    let mut nodes = 0;
    for questions in std::io::read_to_string(std::io::stdin())?.split_terminator("\n\n") {
        let mut sides = [(); 2].map(|()| Harness::<HouseSearch>::new(Position::new(game.into())));
        for question in questions.lines() {
            let (seconds, moves) = question.split_once(' ').ok_or("a line has no moves")?;
            let side = &mut sides[moves.split_whitespace().count() % 2];
            side.move_time = Duration::try_from_secs_f64(seconds.parse()?)? + MARGIN;
            let log = side.ask(moves).log;
            nodes +=
                log.lines().filter_map(|line| line.strip_suffix(" nodes")?.parse::<u64>().ok()).sum::<u64>();
        }
    }
    println!("{nodes}");
    Ok(())
}
