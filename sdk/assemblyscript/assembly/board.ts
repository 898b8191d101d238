export enum Game {
  Gomoku,
  GomokuStandard,
  Renju,
  Othello,
}

export enum Color {
  Empty,
  Black,
  White,
  OffBoard,
}

export function opponent(color: Color): Color {
  return color == Color.Black ? Color.White : Color.Black;
}

/** From 0 at the top left: h8 is `new Point(7, 7)`. */
export class Point {
  constructor(
    public readonly column: i32,
    public readonly row: i32,
  ) {}

  equals(other: Point): bool {
    return this.column == other.column && this.row == other.row;
  }

  toString(): string {
    return String.fromCharCode(0x61 + this.column) + (this.row + 1).toString();
  }
}

/** The rows are so far apart that a border of `OffBoard` lies between them. */
const STRIDE = 22;
/** The distance between neighbouring cells along each of the four axes. */
export const STEPS: StaticArray<i32> = [1, STRIDE, STRIDE + 1, 1 - STRIDE];

/** Cells by number, so that the rules make no objects as they work. */
export class Board {
  private cells: StaticArray<u8> = new StaticArray<u8>(STRIDE * STRIDE);

  static empty(size: i32): Board {
    const board = new Board();
    board.cells.fill(Color.OffBoard as u8);
    for (let row = 0; row < size; row++) board.cells.fill(Color.Empty as u8, Board.cell(0, row), Board.cell(size, row));
    return board;
  }

  static cell(column: i32, row: i32): i32 {
    return (row + 1) * STRIDE + column + 1;
  }

  clone(): Board {
    const copy = new Board();
    memory.copy(changetype<usize>(copy.cells), changetype<usize>(this.cells), this.cells.length);
    return copy;
  }

  at(cell: i32): Color {
    return this.cells[cell] as Color;
  }

  put(cell: i32, color: Color): void {
    this.cells[cell] = color as u8;
  }

  count(color: Color): i32 {
    let count = 0;
    for (let cell = 0; cell < this.cells.length; cell++) if (this.at(cell) == color) count++;
    return count;
  }

  /** The first cell after this one that does not hold the colour. */
  rowEnd(cell: i32, step: i32, color: Color): i32 {
    do cell += step;
    while (this.at(cell) == color);
    return cell;
  }

  rowLength(cell: i32, step: i32, color: Color): i32 {
    return (this.rowEnd(cell, step, color) - this.rowEnd(cell, -step, color)) / step - 1;
  }

  makesFive(cell: i32, color: Color, mustBeExact: bool): bool {
    for (let axis = 0; axis < 4; axis++) {
      const length = this.rowLength(cell, STEPS[axis], color);
      if (length == 5 || (length > 5 && !mustBeExact)) return true;
    }
    return false;
  }
}
