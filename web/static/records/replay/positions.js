/** @import { Frame, LegalMoves } from "../../shared/board/types.js" */
import { say } from "../../shared/words.js";

/** @typedef {LegalMoves & {frames: Frame[], winning_line: string[], result: string | null}} Position What /position says. */

/** What the server says of the positions that follow from one start. */
export class Positions {
  #startQuery;
  /** @type {Map<string, Position>} */
  #known = new Map();

  /** @param {string} startQuery */
  constructor(startQuery) {
    this.#startQuery = startQuery;
  }

  /** @param {string} moves */
  known(moves) {
    return this.#known.get(moves);
  }

  /**
   * @param {string} moves
   * @returns {Promise<Position | {refusal: string}>}
   */
  async ask(moves) {
    try {
      const answer = this.#known.get(moves) ?? (await (await fetch(`/position${this.#query(moves)}`)).json());
      if (answer.frames) this.#known.set(moves, answer);
      return answer.frames || answer.refusal ? answer : { refusal: say("no-answer") };
    } catch {
      return { refusal: say("no-answer") };
    }
  }

  /**
   * @param {string} moves
   * @param {boolean} hasNumbers
   */
  picture(moves, hasNumbers) {
    return `/position.svg${this.#query(moves)}${hasNumbers ? "&numbers=true" : ""}`;
  }

  /** @param {string} moves */
  #query(moves) {
    return `${this.#startQuery}&moves=${encodeURIComponent(moves)}`;
  }
}

/** @param {Frame[]} frames */
export function joinMoves(frames) {
  return frames.map(({ move }) => (move === "pass" ? "" : move)).join("");
}
