use utoipa::ToSchema;

use super::Rule;

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Clock {
    Metered,
    Real,
}

/// All that a game between bots is played under.
#[derive(ToSchema)]
pub struct Conditions {
    game: Rule,
    size: u8,
    #[schema(inline)]
    clock: Clock,
    /// The limit for a move, such as `100ms`.
    move_time: Option<String>,
    /// The bank and its increment, such as `3m+2s`.
    time: Option<String>,
    startup_time: String,
    memory_mib: u32,
    /// A game is drawn at so many moves.
    move_limit: Option<u16>,
    /// The bots open the game and choose their colours.
    #[schema(required = false)]
    swap2: bool,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Colors {
    Random,
    Black,
    White,
    Nigiri,
}

/// What the games at a table are played under.
#[derive(ToSchema)]
pub struct TableSettings {
    game: Rule,
    size: u8,
    time: Option<String>,
    is_rated: bool,
    is_public: bool,
    #[schema(inline)]
    colors: Colors,
    swap2: bool,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum GameResult {
    Black,
    White,
    Draw,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Ending {
    Five,
    Discs,
    BoardFull,
    MoveLimit,
    Forbidden,
    IllegalMove,
    Time,
    Memory,
    Crash,
    Resign,
    Abandoned,
    Agreed,
}

#[derive(ToSchema)]
pub struct GameReport {
    /// Its place in its tournament, or at its table.
    number: u32,
    black: String,
    white: String,
    /// With the opening, and Othello's `pass`.
    moves: Vec<String>,
    /// How many of the moves were given.
    opening: u16,
    /// The time of each move.
    micros: Vec<u32>,
    /// Null until the game ends.
    result: Option<GameResult>,
    ending: Option<Ending>,
    /// What the loser did, if a fault ended the game.
    reason: Option<String>,
    #[schema(required = false)]
    notes: Vec<Note>,
    /// How the bots opened, in a game with Swap2.
    #[schema(required = false)]
    swap2: Vec<Swap2Turn>,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Color {
    Black,
    White,
}

#[derive(ToSchema)]
#[schema(rename_all = "kebab-case")]
pub enum Swap2Answer {
    PlaceThree,
    PlaceTwo,
    Black,
    White,
}

#[derive(ToSchema)]
pub struct Swap2Turn {
    /// The colour that the bot came to play.
    #[schema(inline)]
    by: Color,
    #[schema(inline)]
    answer: Swap2Answer,
    stones: Vec<String>,
    micros: u32,
    /// The arena answered for the bot.
    by_default: bool,
}

/// What a bot reported or logged while it chose a move.
#[derive(ToSchema)]
pub struct Note {
    /// The move's index in `moves`; one past the end for a move that lost by a fault.
    ply: u16,
    evaluation: Option<i32>,
    depth: Option<u16>,
    #[schema(required = false)]
    line: Vec<String>,
    /// Only for the bot's owner and the tournament's organizer.
    log: Option<String>,
}

/// What decides a game between bots, beside their modules.
#[derive(ToSchema)]
pub struct Provenance {
    conditions: Conditions,
    meter_version: i32,
    seed: u64,
}

/// The stones before the first move.
#[derive(ToSchema)]
pub struct Start {
    black: Vec<String>,
    white: Vec<String>,
    #[schema(inline)]
    to_move: Color,
}
