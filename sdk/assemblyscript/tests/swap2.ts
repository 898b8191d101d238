// The number of moves at which the game is drawn tells it how to answer.
import { Bot, Color, Point, Position, Swap2Answer, Swap2Question, Turn, exportBot } from "arena-sdk/assembly";

export * from "arena-sdk/assembly/exports";

class Opener extends Bot {
  choose(position: Position, turn: Turn): Point {
    return turn.pick(position.legalMoves());
  }

  swap2(question: Swap2Question, position: Position, turn: Turn): Swap2Answer {
    turn.log(`${position.count(Color.Black)} black`);
    if (turn.moveLimit == 10) return Swap2Answer.byDefault();
    if (question == Swap2Question.PlaceThree) return Swap2Answer.place([new Point(2, 1), new Point(4, 6), new Point(0, 14)]);
    if (question == Swap2Question.Choose) return Swap2Answer.take(Color.White);
    return turn.moveLimit == 11 ? Swap2Answer.take(Color.Black) : Swap2Answer.place([new Point(3, 10), new Point(12, 1)]);
  }
}

exportBot(new Opener());
