use std::fmt;

use crate::gomoku::{self, Foul};
use crate::{Color, Game, Move, Point, Variant, othello};

/// A position in any of the games. While it has no [`Outcome`], the side to move has a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    variant: Variant,
    board: Board,
    to_move: Color,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(
    clippy::large_enum_variant,
    reason = "a searching bot copies positions, and must not allocate for it"
)]
enum Board {
    Gomoku { board: gomoku::Board, empty: u16, last: Option<Point> },
    Othello(othello::Board),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` is a draw.
    pub winner: Option<Color>,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Five,
    /// No point is left that the side to move may take.
    BoardFull,
    /// Neither side can move, and the discs are counted.
    Discs,
}

impl Position {
    pub fn new(variant: Variant) -> Position {
        let size = variant.size();
        let board = match variant.game() {
            Game::Othello => Board::Othello(othello::Board::START),
            _ => Board::Gomoku { board: gomoku::Board::new(size), empty: u16::from(size).pow(2), last: None },
        };
        Position { variant, board, to_move: Color::Black, outcome: None }
    }

    /// A position with just these stones, which need not be reachable. A five among them is not
    /// noticed, and a forced pass is made at once.
    pub fn with_stones(
        variant: Variant,
        stones: impl IntoIterator<Item = (Point, Color)>,
        to_move: Color,
    ) -> Result<Position, Illegal> {
        let mut position = Position { to_move, ..Position::new(variant) };
        if let Board::Othello(board) = &mut position.board {
            *board = othello::Board { own: 0, opponent: 0 };
        }
        for (point, color) in stones {
            position.check_empty(point)?;
            match &mut position.board {
                Board::Gomoku { board, empty, .. } => {
                    board.toggle(point, color);
                    *empty -= 1;
                }
                Board::Othello(board) if color == to_move => board.own |= othello::square(point),
                Board::Othello(board) => board.opponent |= othello::square(point),
            }
        }
        position.pass_or_finish_if_stuck();
        Ok(position)
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn size(&self) -> u8 {
        self.variant.size()
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The bitboard, in Gomoku and Renju.
    pub fn gomoku(&self) -> Option<&gomoku::Board> {
        if let Board::Gomoku { board, .. } = &self.board { Some(board) } else { None }
    }

    /// The bitboard, in Othello.
    pub fn othello(&self) -> Option<othello::Board> {
        if let Board::Othello(board) = self.board { Some(board) } else { None }
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        match &self.board {
            Board::Gomoku { board, .. } => board.stone(point),
            Board::Othello(_) if !point.is_on_board(8) => None,
            Board::Othello(board) => Color::BOTH
                .into_iter()
                .find(|&color| board.discs(color, self.to_move) & othello::square(point) != 0),
        }
    }

    /// Every stone, row by row.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.variant.points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// How many stones or discs of this colour are on the board.
    pub fn count(&self, color: Color) -> u32 {
        match self.board {
            Board::Othello(board) => board.discs(color, self.to_move).count_ones(),
            Board::Gomoku { .. } => self.stones().filter(|&(_, stone)| stone == color).count() as u32,
        }
    }

    /// The points that the side to move may take, row by row. Renju's forbidden points are left out.
    pub fn legal_moves(&self) -> Vec<Point> {
        match &self.board {
            _ if self.outcome.is_some() => Vec::new(),
            Board::Othello(board) => othello::squares(board.moves()).map(othello::point).collect(),
            Board::Gomoku { board, .. } => {
                let mut points = board.empty_points();
                if self.fouls_apply() {
                    points.retain(|&point| board.foul(point).is_none());
                }
                points
            }
        }
    }

    /// One of [`Position::legal_moves`], or `None` if the game is over. `index_below` is told how many there are.
    /// For random playouts: it is much quicker than listing them.
    pub fn pick_move(&self, index_below: impl FnOnce(usize) -> usize) -> Option<Point> {
        match &self.board {
            _ if self.outcome.is_some() => None,
            Board::Gomoku { board, empty, .. } if !self.fouls_apply() => {
                board.nth_empty_point(index_below(usize::from(*empty)))
            }
            _ => {
                let moves = self.legal_moves();
                moves.get(index_below(moves.len())).copied()
            }
        }
    }

    /// The empty points that Renju forbids Black, whoever is to move. Other games have none.
    pub fn forbidden_points(&self) -> Vec<(Point, Foul)> {
        let Some(board) = self.gomoku().filter(|_| self.variant.game() == Game::Renju) else {
            return Vec::new();
        };
        board.empty_points().into_iter().filter_map(|point| Some((point, board.foul(point)?))).collect()
    }

    /// The stones that won the game, if a five did.
    pub fn winning_line(&self) -> Vec<Point> {
        match (&self.board, self.outcome.and_then(|outcome| outcome.winner)) {
            (Board::Gomoku { board, last: Some(last), .. }, Some(winner)) => {
                board.five_through(*last, winner, self.variant.game().needs_exactly_five(winner))
            }
            _ => Vec::new(),
        }
    }

    /// Says why the side to move may not take this point.
    pub fn check(&self, point: Point) -> Result<(), Illegal> {
        if self.outcome.is_some() {
            return Err(Illegal::GameOver);
        }
        self.check_empty(point)?;
        match &self.board {
            Board::Othello(board) if board.flips(othello::square(point)) == 0 => Err(Illegal::FlipsNothing),
            Board::Gomoku { board, .. } if self.fouls_apply() => {
                board.foul(point).map_or(Ok(()), |foul| Err(Illegal::Forbidden(foul)))
            }
            _ => Ok(()),
        }
    }

    /// Plays a move, or changes nothing. If the opponent must then pass, the same side is to move again.
    pub fn play(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point)?;
        let mover = self.to_move;
        let exactly = self.variant.game().needs_exactly_five(mover);
        self.to_move = !mover;
        match &mut self.board {
            Board::Othello(board) => *board = board.play(othello::square(point)),
            Board::Gomoku { board, empty, last } => {
                board.toggle(point, mover);
                *empty -= 1;
                *last = Some(point);
                if board.makes_five(point, mover, exactly) {
                    self.outcome = Some(Outcome { winner: Some(mover), finish: Finish::Five });
                    return Ok(());
                }
            }
        }
        self.pass_or_finish_if_stuck();
        Ok(())
    }

    /// Plays a list in which passes may be written or left out, and returns it with every pass.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<Vec<Move>, IllegalInList> {
        let mut played = Vec::with_capacity(moves.len());
        let mut pass_is_due = false;
        for (index, &entry) in moves.iter().enumerate() {
            let refuse = |cause| IllegalInList { number: index + 1, entry, cause };
            match entry {
                Move::Pass if pass_is_due => pass_is_due = false,
                Move::Pass => return Err(refuse(Illegal::PassNotForced)),
                Move::Place(point) => {
                    let mover = self.to_move;
                    self.play(point).map_err(refuse)?;
                    pass_is_due = self.to_move == mover;
                    played.push(entry);
                    played.extend(pass_is_due.then_some(Move::Pass));
                }
            }
        }
        Ok(played)
    }

    fn check_empty(&self, point: Point) -> Result<(), Illegal> {
        if !point.is_on_board(self.size()) {
            return Err(Illegal::OffBoard);
        }
        self.stone(point).map_or(Ok(()), |_| Err(Illegal::Occupied))
    }

    fn fouls_apply(&self) -> bool {
        self.variant.game() == Game::Renju && self.to_move == Color::Black
    }

    fn pass_or_finish_if_stuck(&mut self) {
        match self.board {
            Board::Gomoku { empty, .. } => {
                let is_legal = |point| self.check(point).is_ok();
                if empty == 0 || (self.fouls_apply() && !self.variant.points().any(is_legal)) {
                    self.outcome = Some(Outcome { winner: None, finish: Finish::BoardFull });
                }
            }
            Board::Othello(board) if board.moves() != 0 => {}
            Board::Othello(board) if board.pass().moves() != 0 => {
                self.board = Board::Othello(board.pass());
                self.to_move = !self.to_move;
            }
            Board::Othello(_) => {
                let winner = Color::BOTH.into_iter().find(|&color| self.count(color) > self.count(!color));
                self.outcome = Some(Outcome { winner, finish: Finish::Discs });
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    GameOver,
    OffBoard,
    Occupied,
    FlipsNothing,
    Forbidden(Foul),
    PassNotForced,
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Illegal::GameOver => f.write_str("the game is already over"),
            Illegal::OffBoard => f.write_str("that is off the board"),
            Illegal::Occupied => f.write_str("that point is taken"),
            Illegal::FlipsNothing => f.write_str("that flips no disc"),
            Illegal::Forbidden(foul) => write!(f, "Black may not make {foul}"),
            Illegal::PassNotForced => f.write_str("a side passes only in Othello, when it has no move"),
        }
    }
}

impl std::error::Error for Illegal {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalInList {
    /// The entry's place in the list, from 1.
    pub number: usize,
    pub entry: Move,
    pub cause: Illegal,
}

impl fmt::Display for IllegalInList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} ({}) is illegal: {}", self.number, self.entry, self.cause)
    }
}

impl std::error::Error for IllegalInList {}
