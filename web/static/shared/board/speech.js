// What a screen reader is told of the board.

/** @import { Frame, Game, LegalMoves } from "./types.js" */
import { say } from "../words.js";
import { stonesAfter } from "./board.js";

/**
 * @param {string} point
 * @param {Pick<Game, "start" | "frames"> & Omit<LegalMoves, "to_move">} position
 */
export function pointInWords(point, { start, frames, legal, forbidden }) {
  const vacancy = forbidden.includes(point) ? "point-forbidden" : legal?.[point] ? "point-legal" : "point-empty";
  return say("spoken-point", { point, status: say(stonesAfter(start, frames).get(point) ?? vacancy) });
}

/** @param {Frame} frame */
export function moveInWords({ move, color, flips = [] }) {
  const key = move === "pass" ? "spoken-pass" : flips.length > 0 ? "spoken-flips" : "spoken-move";
  return say(key, { color: say(color), point: move, status: flips.join(", ") });
}
