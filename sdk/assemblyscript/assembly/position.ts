import { Board, Color, Game, Point, STEPS, opponent } from "./board";
import { isFoul } from "./renju";

/** A position in any of the games. Clone it to look ahead. */
export class Position {
  isOver: bool = false;
  /** `Color.Empty` for a draw, and while the game goes on. */
  winner: Color = Color.Empty;

  constructor(
    public readonly game: Game,
    public readonly size: i32,
    /** While the game is not over, this side has a legal move: Othello's passes are made for it. */
    public toMove: Color,
    private board: Board,
  ) {}

  clone(): Position {
    const copy = new Position(this.game, this.size, this.toMove, this.board.clone());
    copy.isOver = this.isOver;
    copy.winner = this.winner;
    return copy;
  }

  stone(point: Point): Color {
    const isOnBoard = (point.column as u32) < (this.size as u32) && (point.row as u32) < (this.size as u32);
    return isOnBoard ? this.board.at(Board.cell(point.column, point.row)) : Color.OffBoard;
  }

  count(color: Color): i32 {
    return this.board.count(color);
  }

  /** The length of the row that a stone at the point is, or would be, part of. `axis` is 0 to 3. */
  rowLength(point: Point, axis: i32, color: Color): i32 {
    return this.board.rowLength(Board.cell(point.column, point.row), STEPS[axis], color);
  }

  isLegal(point: Point): bool {
    return this.stone(point) == Color.Empty && this.mayTake(Board.cell(point.column, point.row));
  }

  /** Row by row. */
  legalMoves(): Point[] {
    const moves: Point[] = [];
    for (let row = 0; row < this.size; row++) {
      for (let column = 0; column < this.size; column++) {
        if (this.mayTake(Board.cell(column, row))) moves.push(new Point(column, row));
      }
    }
    return moves;
  }

  /** Plays a move, or returns false and changes nothing. If the opponent must pass, the same side moves again. */
  play(point: Point): bool {
    if (!this.isLegal(point)) return false;
    const cell = Board.cell(point.column, point.row);
    const mover = this.toMove;
    for (let direction = 0; this.game == Game.Othello && direction < 8; direction++) {
      const step = stepOf(direction);
      for (let flips = this.flips(cell, step); flips > 0; flips--) this.board.put(cell + flips * step, mover);
    }
    this.board.put(cell, mover);
    this.toMove = opponent(mover);
    const mustBeExact = this.game == Game.GomokuStandard || (this.game == Game.Renju && mover == Color.Black);
    if (this.game != Game.Othello && this.board.makesFive(cell, mover, mustBeExact)) {
      this.isOver = true;
      this.winner = mover;
    } else {
      this.passOrFinishIfStuck();
    }
    return true;
  }

  private mayTake(cell: i32): bool {
    if (this.isOver || this.board.at(cell) != Color.Empty) return false;
    if (this.game == Game.Othello) {
      for (let direction = 0; direction < 8; direction++) if (this.flips(cell, stepOf(direction)) > 0) return true;
      return false;
    }
    return this.game != Game.Renju || this.toMove != Color.Black || !isFoul(this.board, cell);
  }

  /** The discs that the side to move would turn in one direction. */
  private flips(cell: i32, step: i32): i32 {
    const end = this.board.rowEnd(cell, step, opponent(this.toMove));
    return this.board.at(end) == this.toMove ? (end - cell) / step - 1 : 0;
  }

  private canMove(): bool {
    for (let cell = Board.cell(0, 0); cell < Board.cell(this.size, this.size - 1); cell++) if (this.mayTake(cell)) return true;
    return false;
  }

  private passOrFinishIfStuck(): void {
    if (this.canMove()) return;
    if (this.game == Game.Othello) {
      this.toMove = opponent(this.toMove);
      if (this.canMove()) return;
      const lead = this.count(Color.Black) - this.count(Color.White);
      if (lead != 0) this.winner = lead > 0 ? Color.Black : Color.White;
    }
    this.isOver = true;
  }
}

function stepOf(direction: i32): i32 {
  return direction < 4 ? STEPS[direction] : -STEPS[direction - 4];
}
