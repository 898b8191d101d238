//! From a file's games to totals: repeats count once, and games on one opening are paired.

use std::collections::{BTreeMap, HashSet};

use arena_ratings::PairwiseResults;
use unicode_normalization::UnicodeNormalization;

use crate::ResultsError;
use crate::games::{GameSummary, Games};
use crate::messages::quoted;

/// The intervals take time in the cube of the players.
pub const MAX_PLAYERS: usize = 5000;

#[derive(Clone, Debug)]
pub struct FileResults {
    /// Sorted. A player's number is its place here.
    pub names: Vec<String>,
    pub results: PairwiseResults,
    /// Each player's wins, draws and losses, repeats included.
    pub scores: Vec<[u64; 3]>,
    /// How many games Black won, were drawn, and White won.
    pub results_by_color: [u64; 3],
    /// How many games repeated another move for move.
    pub repeats: u64,
    /// In a match of two, the first player's counts for [`arena_ratings::MatchStats::of`]: of pairs, if every
    /// distinct game is in one.
    pub match_counts: Option<Vec<u64>>,
    pub warnings: Vec<String>,
}

impl FileResults {
    pub(crate) fn of(games: Games) -> Result<FileResults, ResultsError> {
        let Games { mut list, names, remarks, mut warnings, .. } = games;
        warnings.extend(remarks.into_warnings());
        if list.is_empty() {
            let cause = "the file has no finished game between two players.";
            return Err(ResultsError([vec![cause.into()], warnings].concat().join(" ")));
        }
        let names = renumber(&mut list, &names.list)?;
        warnings.extend(look_alikes(&names));
        forget_placeholders(&mut list);
        // Each meeting's games together, and within them each opening's.
        list.sort_unstable_by_key(|game| (meeting(game), game.opening, game.number, game.moves, game.line));

        let mut results = PairwiseResults::new(names.len());
        let mut scores = vec![[0; 3]; names.len()];
        let (mut results_by_color, mut repeats, mut first_player) = ([0; 3], 0, [0; 3]);
        let mut seen = HashSet::new();
        for game in &list {
            let ([black, white], result) = (game.players, game.outcome as usize);
            scores[black][result] += 1;
            scores[white][2 - result] += 1;
            results_by_color[result] += 1;
            if identity(game).is_none_or(|identity| seen.insert(identity)) {
                results.add(black, white, one(result));
                first_player[if black == 0 { 2 - result } else { result }] += 1;
            } else {
                repeats += 1;
            }
        }
        if repeats > 0 {
            warnings.push(format!(
                "{repeats} of the games repeated another move for move. They count as points, but not as evidence for the ratings."
            ));
        }
        if !has_both_colors(&list, names.len()) {
            warnings.push(
                "Nobody played both colours, so strength cannot be told from the first move's advantage."
                    .into(),
            );
        }

        let (mut pair_scores, mut seen) = ([0; 5], HashSet::new());
        for [first, second] in pairs(&list) {
            if identity(first).zip(identity(second)).is_none_or(|identities| seen.insert(identities)) {
                let mut counts = [[0; 3]; 3];
                counts[first.outcome as usize] = one(second.outcome as usize);
                results.add_pairs(first.players[0], first.players[1], counts);
                pair_scores[2 - first.outcome as usize + second.outcome as usize] += 1;
            }
        }
        let are_all_paired = 2 * pair_scores.iter().sum::<u64>() == first_player.iter().sum::<u64>();
        let match_counts = (names.len() == 2)
            .then(|| if are_all_paired { pair_scores.to_vec() } else { first_player.to_vec() });
        Ok(FileResults { names, results, scores, results_by_color, repeats, match_counts, warnings })
    }
}

fn one(result: usize) -> [u64; 3] {
    std::array::from_fn(|other| u64::from(other == result))
}

fn meeting(game: &GameSummary) -> [usize; 2] {
    let [black, white] = game.players;
    [black.min(white), black.max(white)]
}

/// What a game shares only with its repeats.
fn identity(game: &GameSummary) -> Option<impl std::hash::Hash + Eq + use<>> {
    Some((game.players, game.outcome, game.moves?))
}

/// Numbers the players who have games by name, so that the file's order changes nothing.
fn renumber(games: &mut [GameSummary], names: &[String]) -> Result<Vec<String>, ResultsError> {
    let mut has_games = vec![false; names.len()];
    games.iter().flat_map(|game| game.players).for_each(|player| has_games[player] = true);
    let mut players: Vec<_> = (0..names.len()).filter(|&player| has_games[player]).collect();
    if players.len() > MAX_PLAYERS {
        let cause = format!("the file has {} players, and the limit is {MAX_PLAYERS}", players.len());
        return Err(ResultsError(format!("{cause}; rate a part of it")));
    }
    players.sort_by_key(|&player| &names[player]);
    let mut numbers = vec![0; names.len()];
    players.iter().enumerate().for_each(|(number, &player)| numbers[player] = number);
    games.iter_mut().for_each(|game| game.players = game.players.map(|player| numbers[player]));
    Ok(players.into_iter().map(|player| names[player].clone()).collect())
}

fn look_alikes(names: &[String]) -> Vec<String> {
    let mut spellings = BTreeMap::<String, Vec<_>>::new();
    for name in names {
        let letters = name.trim_end_matches(['.', ',']).nfkc().filter(|letter| !letter.is_whitespace());
        let letters = letters.flat_map(char::to_lowercase).collect();
        spellings.entry(letters).or_default().push(quoted(name));
    }
    let warning = |names: Vec<String>| {
        format!("{} look alike, but are rated as different players.", names.join(" and "))
    };
    spellings.into_values().filter(|names| names.len() > 1).map(warning).collect()
}

/// Moves that every game has, whoever won it, are not the games' own.
fn forget_placeholders(games: &mut [GameSummary]) {
    let (moves, outcome) = (games[0].moves, games[0].outcome);
    if games.iter().all(|game| game.moves == moves) && games.iter().any(|game| game.outcome != outcome) {
        games.iter_mut().for_each(|game| game.moves = None);
    }
}

fn has_both_colors(games: &[GameSummary], players: usize) -> bool {
    let mut was_black = vec![false; players];
    games.iter().for_each(|game| was_black[game.players[0]] = true);
    games.iter().any(|game| was_black[game.players[1]])
}

/// Games of two players on one opening, the one with the lower-numbered player as Black first. Where an
/// opening recurs, its games are paired by their numbers, or else by moves, or else in the file's order.
fn pairs(sorted: &[GameSummary]) -> Vec<[&GameSummary; 2]> {
    let mut pairs = Vec::new();
    for alike in sorted.chunk_by(|a, b| (meeting(a), a.opening) == (meeting(b), b.opening)) {
        let with_black =
            |player| alike.iter().filter(move |game| game.opening.is_some() && game.players[0] == player);
        let [one, other] = meeting(&alike[0]).map(with_black);
        pairs.extend(one.zip(other).map(<[_; 2]>::from));
    }
    pairs
}
