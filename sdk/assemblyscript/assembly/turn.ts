import { report, time_left } from "./arena_v1";
import { Point } from "./board";
import { log } from "./host";

export const NO_BANK: i64 = -1;
export const NO_EVALUATION: i32 = i32.MIN_VALUE;

/** The clock, the random numbers and the log. Times are in microseconds. */
export class Turn {
  /** The bot's time for the rest of the game as this move began, or `NO_BANK`. */
  bank: i64 = NO_BANK;
  opponentBank: i64 = NO_BANK;
  /** What each move adds to the bank. */
  increment: i64 = 0;
  /** In bytes. */
  memoryLimit: u64 = 0;
  /** The length of move list at which the game is drawn, or 0. */
  moveLimit: i32 = 0;
  /** The moves so far, with the opening. A pass has column and row 255. */
  moves: Point[] = [];

  constructor(private randomState: u64) {}

  /** How much longer this move may take. A bot that goes past it loses, so keep a margin. */
  timeLeft(): i64 {
    return time_left();
  }

  /** Writes a line to the log, which other players cannot see. */
  log(line: string): void {
    log(line);
  }

  /** Tells spectators what the bot thinks of this move. More is better for the bot; a depth of 0 is none. */
  report(evaluation: i32, depth: i32 = 0, line: Point[] = []): void {
    const packed = new StaticArray<u16>(line.length);
    for (let index = 0; index < line.length; index++) packed[index] = (line[index].column + 256 * line[index].row) as u16;
    report(evaluation, depth, changetype<usize>(packed), line.length);
  }

  /** Random numbers that differ for each game and seat, and repeat when a game is played again (SplitMix64). */
  random(): u64 {
    let mixed = (this.randomState += wide(0x9e3779b9, 0x7f4a7c15));
    mixed = (mixed ^ (mixed >> 30)) * wide(0xbf58476d, 0x1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * wide(0x94d049bb, 0x133111eb);
    return mixed ^ (mixed >> 31);
  }

  /** From 0 to one less than `bound`. */
  randomBelow(bound: i32): i32 {
    assert(bound > 0, "there is nothing to choose from");
    return (this.random() % (bound as u64)) as i32;
  }

  pick<T>(items: T[]): T {
    return items[this.randomBelow(items.length)];
  }
}

/** Editors take a literal of 64 bits for a JavaScript number, and warn that it loses digits. */
function wide(high: u32, low: u32): u64 {
  return ((high as u64) << 32) | low;
}
