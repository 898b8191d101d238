// Black's forbidden moves, by the rules of the Renju International Federation.
import { Board, Color, STEPS } from "./board";

/** It tries stones on the board, and takes them off again. */
export function isFoul(board: Board, cell: i32): bool {
  if (board.makesFive(cell, Color.Black, true)) return false;
  let overlines = 0;
  let fours = 0;
  let threes = 0;
  board.put(cell, Color.Black);
  for (let axis = 0; axis < 4; axis++) {
    const step = STEPS[axis];
    if (board.rowLength(cell, step, Color.Black) > 5) overlines++;
    fours += isStraightFour(board, cell, step) ? 1 : waysToFive(board, cell, step);
    if (extendsToFour(board, cell, step) || extendsToFour(board, cell, -step)) threes++;
  }
  board.put(cell, Color.Empty);
  return overlines > 0 || fours > 1 || threes > 1;
}

function waysToFive(board: Board, stone: i32, step: i32): i32 {
  return i32(extendsToFive(board, stone, step)) + i32(extendsToFive(board, stone, -step));
}

function extendsToFive(board: Board, stone: i32, step: i32): bool {
  const end = board.rowEnd(stone, step, Color.Black);
  return board.at(end) == Color.Empty && board.rowLength(end, step, Color.Black) == 5;
}

function isStraightFour(board: Board, stone: i32, step: i32): bool {
  return board.rowLength(stone, step, Color.Black) == 4 && waysToFive(board, stone, step) == 2;
}

/** A three counts only if a move that is neither forbidden nor a five makes it a straight four. */
function extendsToFour(board: Board, stone: i32, step: i32): bool {
  const end = board.rowEnd(stone, step, Color.Black);
  if (board.at(end) != Color.Empty) return false;
  board.put(end, Color.Black);
  const makesStraightFour = isStraightFour(board, stone, step);
  board.put(end, Color.Empty);
  return makesStraightFour && !board.makesFive(end, Color.Black, true) && !isFoul(board, end);
}
