import { Bot, Color, Point, Position, Turn, exportBot, opponent } from "arena-sdk/assembly";

export * from "arena-sdk/assembly/exports";

/** What it is worth to make a row of each length. */
const WORTH: i32[] = [0, 0, 2, 12, 100, 10000];

/** The rows that a stone of this colour would make at the point. */
function rowsMade(position: Position, point: Point, color: Color): i32 {
  let total = 0;
  for (let axis = 0; axis < 4; axis++) total += WORTH[min(position.rowLength(point, axis, color), 5)];
  return total;
}

class MyBot extends Bot {
  /** Takes the point that makes, or blocks, the longest rows. */
  choose(position: Position, turn: Turn): Point {
    const moves = position.legalMoves();
    let bestMoves: Point[] = [];
    let bestScore = -1;
    for (let index = 0; index < moves.length; index++) {
      const point = moves[index];
      const score = 3 * rowsMade(position, point, position.toMove) + rowsMade(position, point, opponent(position.toMove));
      if (score > bestScore) bestMoves = [];
      if (score >= bestScore) bestMoves.push(point);
      bestScore = max(bestScore, score);
    }
    const best = turn.pick(bestMoves);
    turn.log(`best moves: ${bestMoves.length}; ${turn.timeLeft()} us left`);
    turn.report(bestScore, 1, [best]);
    return best;
  }
}

exportBot(new MyBot());
