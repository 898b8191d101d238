//! The bots that come with the arena. They run in the same sandbox as any other.

use arena_rules::Game;

pub const OWNER: &str = "house";

pub struct HouseBot {
    pub name: &'static str,
    pub games: &'static [Game],
    pub module: &'static [u8],
}

pub const BOTS: [HouseBot; 3] = [
    HouseBot { name: "random", games: &Game::ALL, module: include_bytes!("../../../bots/wasm/random.wasm") },
    HouseBot {
        name: "windows",
        games: &[Game::Gomoku, Game::GomokuStandard, Game::Renju],
        module: include_bytes!("../../../bots/wasm/windows.wasm"),
    },
    HouseBot {
        name: "edges",
        games: &[Game::Othello],
        module: include_bytes!("../../../bots/wasm/edges.wasm"),
    },
];

/// The house bot of this name, if it plays the game.
pub fn find(name: &str, game: Game) -> Result<&'static HouseBot, String> {
    let players =
        BOTS.iter().filter(|bot| bot.games.contains(&game)).map(|bot| format!("{OWNER}/{}", bot.name));
    let cure = format!("for {game}, use {}", players.collect::<Vec<_>>().join(" or "));
    match BOTS.iter().find(|bot| bot.name.eq_ignore_ascii_case(name)) {
        Some(bot) if bot.games.contains(&game) => Ok(bot),
        Some(bot) => Err(format!("{OWNER}/{} does not play {game}; {cure}", bot.name)),
        None => Err(format!("there is no bot {OWNER}/{name}; {cure}")),
    }
}
