/** @import { Board } from "./board.js" */
import { coordinates, pointAt } from "./board.js";
import { find, setText } from "./dom.js";
import { say } from "./words.js";

/** Points that are nearer each other than this are too small for a finger to be trusted. */
const SAFE_TOUCH_PX = 38;
/** @type {Record<string, [number, number]>} */
const STEP_OF_KEY = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Player
 * @property {(point: string) => boolean} mayTake
 * @property {(point: string) => void} take
 * @property {(point: string) => void} describe
 */

/** Choosing a point with a mouse, a finger or the keys. */
export class BoardInput {
  #area;
  #board;
  #player;
  #confirmation;
  /** @type {string | undefined} */
  #aimed;
  /** @type {"mouse" | "touch" | "keys"} */
  #means = "mouse";

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {Player} player
   */
  constructor(root, board, player) {
    const area = (this.#area = find(root, ".play-area", HTMLElement));
    this.#board = board;
    this.#player = player;
    this.#confirmation = find(root, ".touch-confirm", HTMLElement);

    area.addEventListener("pointerdown", (event) => (this.#means = event.pointerType === "touch" ? "touch" : "mouse"));
    area.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#aim(board.pointUnder(event), "mouse"));
    area.addEventListener("pointerleave", () => this.#means === "mouse" && this.#aim(undefined));
    area.addEventListener("click", (event) => this.#onClick(board.pointUnder(event), event.detail > 1));
    area.addEventListener("keydown", (event) => this.#onKey(event));
    area.addEventListener("keyup", (event) => event.key === "Tab" && this.#steer([0, 0]));
    area.addEventListener("blur", () => this.#means === "keys" && this.#aim(undefined));
    find(root, "[data-touch=cancel]", HTMLElement).addEventListener("click", () => this.#aim(undefined));
    find(root, "[data-touch=place]", HTMLElement).addEventListener("click", () => this.#take(this.#aimed));
  }

  /** After the position has changed. */
  refresh() {
    this.#aim(this.#aimed);
  }

  /**
   * @param {string | undefined} point
   * @param {boolean} isSecondOfTwo
   */
  #onClick(point, isSecondOfTwo) {
    if (point && isSecondOfTwo && !this.#player.mayTake(point)) return;
    const needsSecondTap = this.#means === "touch" && this.#board.pitchInPixels < SAFE_TOUCH_PX && point !== this.#aimed;
    if (point && needsSecondTap && this.#player.mayTake(point)) this.#aim(point);
    else this.#take(point);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = STEP_OF_KEY[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    // Not where a mouse happens to rest.
    if (!step && this.#aimed && this.#means === "keys") this.#take(this.#aimed);
    else this.#steer(step && this.#aimed ? step : [0, 0]);
  }

  /** @param {[number, number]} step */
  #steer([across, down]) {
    const [last, middle] = [this.#board.size - 1, Math.floor(this.#board.size / 2)];
    const [column, row] = coordinates(this.#aimed ?? this.#board.lastPoint ?? pointAt(middle, middle));
    const point = pointAt(Math.max(0, Math.min(column + across, last)), Math.max(0, Math.min(row + down, last)));
    this.#aim(point, "keys");
    this.#player.describe(point);
  }

  /** @param {string | undefined} point */
  #take(point) {
    if (this.#means === "touch") this.#aim(undefined);
    if (point) this.#player.take(point);
  }

  /**
   * @param {string | undefined} point
   * @param {"mouse" | "touch" | "keys"} means
   */
  #aim(point, means = this.#means) {
    const mayTake = point !== undefined && this.#player.mayTake(point);
    [this.#aimed, this.#means] = [means === "touch" && !mayTake ? undefined : point, means];
    this.#board.aim(this.#aimed, { hasGhost: mayTake, hasSights: means !== "mouse" });
    this.#area.classList.toggle("may-take", mayTake);
    this.#confirmation.hidden = means !== "touch" || !mayTake;
    setText(this.#confirmation.lastElementChild, say("place-at", { point: point ?? "" }));
  }
}
