/** @import { Cues, Frame, TablePosition } from "./types.js" */
import { stonesAfter } from "./board.js";
import { find } from "./dom.js";
import { moveName } from "./move-list.js";
import { offerMute, play } from "./sounds.js";
import { say } from "./words.js";

/** Tells the ear what happens at a table: with sounds, and in words for a screen reader. */
export class Herald {
  #root;
  #spoken;
  #position;
  #cues;
  #wasLow = false;

  /**
   * @param {HTMLElement} root
   * @param {TablePosition} position
   * @param {Cues} cues
   */
  constructor(root, position, cues) {
    this.#root = root;
    this.#spoken = find(root, ".spoken", HTMLElement);
    this.#position = position;
    this.#cues = cues;
    offerMute(find(root, ".mute", HTMLButtonElement));
  }

  /**
   * Tells what has changed since the last report.
   * @param {TablePosition} position
   * @param {Cues} cues
   */
  report(position, cues) {
    const [before, cuesBefore] = [this.#position, this.#cues];
    [this.#position, this.#cues] = [position, cues];
    const isSameGame = position.game === before.game;
    const added = position.frames.slice(isSameGame ? before.frames.length : 0);
    if (added.length > 0) this.#spoken.textContent = added.map(inWords).join(" ");
    const removed = isSameGame ? before.frames.slice(position.frames.length).map(moveName) : [];
    if (removed.length > 0) this.#spoken.textContent = say("spoken-undo", { status: removed.join(", ") });

    const gotCompany = cuesBefore.seeks_opponent && !cues.seeks_opponent;
    if (before.to_move && !position.to_move) play("end");
    else if (!isSameGame || gotCompany || (cues.is_asked && !cuesBefore.is_asked)) play("call");
    else if (added.some((frame) => frame.move !== "pass")) play("move");
    else if (removed.length > 0) play("undo");
  }

  /** Warns once in a game, and not again each time that an increment lifts the clock. */
  watchClock() {
    if (!this.#position.to_move) this.#wasLow = false;
    if (this.#wasLow || !this.#root.querySelector(".clock.own.low[data-until]")) return;
    this.#wasLow = true;
    this.#spoken.textContent = say("low-time");
    play("lowTime");
  }

  /**
   * @param {string} point
   * @param {TablePosition} position
   */
  describe(point, position) {
    this.#spoken.textContent = pointInWords(point, position);
  }
}

/**
 * @param {string} point
 * @param {Pick<TablePosition, "start" | "frames" | "legal" | "forbidden">} position
 */
export function pointInWords(point, { start, frames, legal, forbidden }) {
  const vacancy = forbidden.includes(point) ? "point-forbidden" : legal?.[point] ? "point-legal" : "point-empty";
  return say("spoken-point", { point, status: say(stonesAfter(start, frames).get(point) ?? vacancy) });
}

/** @param {Frame} frame */
function inWords({ move, color, flips = [] }) {
  const key = move === "pass" ? "spoken-pass" : flips.length > 0 ? "spoken-flips" : "spoken-move";
  return say(key, { color: say(color), point: move, status: flips.join(", ") });
}
