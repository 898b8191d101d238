//! The columns by which the archive finds a game. Stored games depend on these numbers.
//!
//! A game's `kind` stands for its rule, result and ending together. Any search is then a few runs of an index, each
//! in the order of time, however rare the games that it asks for.

use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::Game;
use diesel::prelude::*;

use crate::schema::games;
use crate::{User, Version};

const GAMES: [Game; Game::ALL.len()] = [Game::Gomoku, Game::GomokuStandard, Game::Renju, Game::Othello];

#[derive(Insertable)]
#[diesel(table_name = games)]
pub(crate) struct SearchKeys {
    kind: i16,
    black_player: i64,
    white_player: i64,
}

impl SearchKeys {
    pub fn new(game: Game, verdict: Verdict, [black_player, white_player]: [i64; 2]) -> SearchKeys {
        SearchKeys { kind: kind_of(game, verdict), black_player, white_player }
    }

    pub fn person(user: &User) -> i64 {
        user.id
    }

    /// The same for all its versions.
    pub fn bot(version: &Version) -> i64 {
        -version.bot_id
    }
}

pub(super) fn kind_of(game: Game, Verdict { result, ending }: Verdict) -> i16 {
    fn place<T: PartialEq>(list: &[T], item: T) -> i16 {
        1 + list.iter().take_while(|&other| *other != item).count() as i16
    }
    256 * place(&GAMES, game) + 64 * place(&GameResult::ALL, result) + place(&Ending::ALL, ending)
}
