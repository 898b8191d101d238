// It plays as house/random does, which it can only if its rules are the arena's.
import { Bot, NO_EVALUATION, Point, Position, Turn, exportBot } from "arena-sdk/assembly";

export * from "arena-sdk/assembly/exports";

class Random extends Bot {
  private starts: i32 = 0;

  start(position: Position, turn: Turn): void {
    this.starts++;
    turn.log(`size ${position.size}, bank ${turn.bank}+${turn.increment}`);
  }

  choose(position: Position, turn: Turn): Point {
    assert(this.starts == 1 && turn.timeLeft() > 0 && Math.random() < 1);
    if (turn.moveLimit == 13) trace("limit", 1, 13);
    assert(turn.moveLimit != 13, "an unlucky limit");
    const point = turn.pick(position.legalMoves());
    const after = position.clone();
    after.play(point);
    turn.report(after.isOver ? after.winner : NO_EVALUATION, turn.moves.length, [point]);
    return point;
  }
}

exportBot(new Random());
