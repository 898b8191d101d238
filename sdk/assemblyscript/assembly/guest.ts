// What stands behind the exported functions. sdk/interface.md has the layout of a request.
import { Board, Color, Game, Point } from "./board";
import { Position } from "./position";
import { Swap2Answer, Swap2Question } from "./swap2";
import { Turn } from "./turn";

/** One object plays one game, so its fields last from move to move. */
export abstract class Bot {
  /** Called once before the first move, on the start-up budget: the place to build tables. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  start(position: Position, turn: Turn): void {}

  /** Chooses one of `position.legalMoves()`, which is never empty. */
  abstract choose(position: Position, turn: Turn): Point;

  /** Opens, or takes a colour, in a game with Swap2. Each answer has the time of a move. */
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  swap2(question: Swap2Question, position: Position, turn: Turn): Swap2Answer {
    return Swap2Answer.byDefault();
  }
}

const REQUEST = memory.data(4096, 8);
let exported: Bot | null = null;
let turn = new Turn(0);

export function exportBot(bot: Bot): void {
  exported = bot;
}

export function arena_v1_buffer(): usize {
  return REQUEST;
}

export function arena_v1_start(length: i32): void {
  const seed = load<u64>(REQUEST, 8);
  turn = new Turn(seed);
  NativeMath.seedRandom(seed);
  bot().start(readRequest(length), turn);
}

export function arena_v1_choose(length: i32): i32 {
  const point = bot().choose(readRequest(length), turn);
  return (point.column | point.row) & ~255 ? -1 : point.column + 256 * point.row;
}

export function arena_v1_swap2(length: i32): i64 {
  return bot().swap2(load<u8>(REQUEST, 2) as Swap2Question, readRequest(length), turn).code;
}

function bot(): Bot {
  return assert(exported, "no bot is exported; add exportBot(new MyBot()) to the entry file");
}

function readRequest(length: i32): Position {
  turn.bank = load<i64>(REQUEST, 24);
  turn.opponentBank = load<i64>(REQUEST, 32);
  turn.increment = load<i64>(REQUEST, 40);
  turn.memoryLimit = load<u64>(REQUEST, 48);
  turn.moveLimit = load<u16>(REQUEST, 56);
  const entries: Point[] = [];
  for (let at: i32 = load<u16>(REQUEST); at < length; at += 2) {
    entries.push(new Point(load<u8>(REQUEST + at), load<u8>(REQUEST + at + 1)));
  }
  const size: i32 = load<u8>(REQUEST, 4);
  const blacks: i32 = load<u16>(REQUEST, 58);
  const stones: i32 = blacks + load<u16>(REQUEST, 60);
  const board = Board.empty(size);
  for (let index = 0; index < stones; index++) {
    board.put(Board.cell(entries[index].column, entries[index].row), index < blacks ? Color.Black : Color.White);
  }
  const position = new Position(load<u8>(REQUEST, 3) as Game, size, (1 + load<u8>(REQUEST, 6)) as Color, board);
  turn.moves = entries.slice(stones, stones + load<u16>(REQUEST, 62));
  // A pass is off the board, and so changes nothing.
  for (let index = 0; index < turn.moves.length; index++) position.play(turn.moves[index]);
  return position;
}
