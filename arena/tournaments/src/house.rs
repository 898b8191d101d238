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

/// The house bot of this name. It must play the game, if one is given.
pub fn find(name: &str, game: Option<Game>) -> Result<&'static HouseBot, String> {
    let plays = |bot: &HouseBot| game.is_none_or(|game| bot.games.contains(&game));
    let players = BOTS.iter().filter(|bot| plays(bot)).map(|bot| format!("{OWNER}/{}", bot.name));
    let (players, game) = (players.collect::<Vec<_>>().join(" or "), game.map_or("any game", Game::name));
    match BOTS.iter().find(|bot| bot.name.eq_ignore_ascii_case(name)) {
        Some(bot) if plays(bot) => Ok(bot),
        Some(bot) => Err(format!("{OWNER}/{} does not play {game}; for {game}, use {players}", bot.name)),
        None => Err(format!("there is no bot {OWNER}/{name}; for {game}, use {players}")),
    }
}
