//! What a person may ask of a table, as their page sends it, and why it may be refused.

use arena_referee::{Choice, Offer};
use arena_rules::{Color, Point};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Command {
    /// Takes a free seat, or accepts a challenge.
    Sit,
    /// Declines a challenge.
    TurnDown,
    /// Gives up the seat between games, and stays to watch.
    Stand,
    /// Gives up the seat between games, and closes the table if nobody else is seated. It also
    /// ends a game that no other person is in.
    Leave,
    Ready,
    NotReady,
    /// Nigiri's three steps.
    Grab,
    Guess {
        odd: bool,
    },
    Pick {
        color: Color,
    },
    /// It names its game, so that it cannot land in the next one.
    #[serde(untagged)]
    InGame {
        game: u32,
        #[serde(flatten)]
        play: Play,
    },
}

/// `step` is the [`crate::Round::step`] that the player was looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Play {
    Move {
        step: usize,
        point: Point,
        /// How long the player had the position on their screen. The rest of the turn was lag.
        thought_ms: Option<u32>,
    },
    Choose {
        step: usize,
        choice: Choice,
    },
    Offer {
        offer: Offer,
    },
    Accept {
        offer: Offer,
    },
    Decline {
        offer: Offer,
    },
    /// Asks the house for a good move.
    Hint {
        step: usize,
    },
    Resign,
    /// Leaves the game and the seat.
    Abandon,
    /// Takes the win from an opponent who has been away for the whole grace period.
    Claim,
}

/// As JSON, the `key` of its translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub enum Refusal {
    #[error("a clock has 5 seconds to 3 hours, and adds at most 3 minutes a move")]
    BadClock,
    #[error("Swap2 is for Gomoku only")]
    Swap2IsForGomoku,
    #[error("only a game between two people can be rated")]
    RatedNeedsTwo,
    #[error("bots play neither Swap2 nor nigiri")]
    NotWithBots,
    #[error("you cannot challenge yourself")]
    SelfChallenge,
    #[error("the arena is closed to new games for now")]
    NoNewGames,
    #[error("this table has closed")]
    TableClosed,
    #[error("no seat is free; you can watch")]
    NoFreeSeat,
    #[error("you are watching; only the players can do that")]
    NotSeated,
    #[error("your seat has moved to a newer tab")]
    OtherTab,
    #[error("a game is in play")]
    GameInPlay,
    #[error("that is not yours to do now")]
    NotNow,
    #[error("that move is already made")]
    RepeatedMove,
    #[error("that came too late: the position has changed")]
    StaleMove,
    #[error("that came too late: the time had run out")]
    OutOfTime,
    #[error("your opponent still has time to come back")]
    TooEarlyToClaim,
    #[error("bots play to the end; you can resign or leave")]
    BotsPlayOn,
    #[error("hints are only for games against a bot")]
    HintsNeedABot,
    #[error("your opponent is away; the game can begin when they are back")]
    OpponentIsAway,
    #[error("you are in a rated game; bots, hints and reviews wait until it is over")]
    InRatedGame,
    #[error("this position is on the board of a rated game, so no bot may look at it; try again later")]
    PositionIsRated,
    #[error("this game has had too many requests; play on, or resign")]
    TooManyRequests,
    #[error(transparent)]
    #[serde(untagged)]
    Referee(#[from] arena_referee::Refusal),
}
