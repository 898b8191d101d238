/** @import { Board } from "./board.js" */
import { find, setText } from "../dom.js";
import { say } from "../words.js";
import { coordinates, pointAt } from "./board.js";

/** Points that are nearer each other than this are too small for a finger to be trusted. */
const SAFE_TOUCH_PX = 38;
/** @type {Record<string, [number, number]>} */
const STEP_OF_KEY = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} PointHandler
 * @property {(point: string) => boolean} mayPlace
 * @property {(point: string) => void} place
 * @property {(point: string) => void} describe
 */

/** Choosing a point with a mouse, a finger or the keys. */
export class BoardInput {
  #area;
  #board;
  #handler;
  #confirmation;
  /** @type {string | undefined} */
  #aimed;
  /** @type {"mouse" | "touch" | "keys"} */
  #device = "mouse";

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   * @param {PointHandler} handler
   */
  constructor(root, board, handler) {
    const area = (this.#area = find(root, ".play-area", HTMLElement));
    this.#board = board;
    this.#handler = handler;
    this.#confirmation = find(root, ".touch-confirm", HTMLElement);

    area.addEventListener("pointerdown", (event) => (this.#device = event.pointerType === "touch" ? "touch" : "mouse"));
    area.addEventListener("pointermove", (event) => event.pointerType !== "touch" && this.#aim(board.pointUnder(event), "mouse"));
    area.addEventListener("pointerleave", () => this.#device === "mouse" && this.#aim(undefined));
    area.addEventListener("click", (event) => this.#onClick(board.pointUnder(event), event.detail > 1));
    area.addEventListener("keydown", (event) => this.#onKey(event));
    area.addEventListener("keyup", (event) => event.key === "Tab" && this.#moveAim([0, 0]));
    area.addEventListener("blur", () => this.#device === "keys" && this.#aim(undefined));
    find(root, "[data-touch=cancel]", HTMLElement).addEventListener("click", () => this.#aim(undefined));
    find(root, "[data-touch=place]", HTMLElement).addEventListener("click", () => this.#place(this.#aimed));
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
    if (point && isSecondOfTwo && !this.#handler.mayPlace(point)) return;
    const needsSecondTap = this.#device === "touch" && this.#board.pitchInPixels < SAFE_TOUCH_PX && point !== this.#aimed;
    if (point && needsSecondTap && this.#handler.mayPlace(point)) this.#aim(point);
    else this.#place(point);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = STEP_OF_KEY[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    // Not where a mouse happens to rest.
    if (!step && this.#aimed && this.#device === "keys") this.#place(this.#aimed);
    else this.#moveAim(step && this.#aimed ? step : [0, 0]);
  }

  /** @param {[number, number]} step */
  #moveAim([across, down]) {
    const [last, middle] = [this.#board.size - 1, Math.floor(this.#board.size / 2)];
    const [column, row] = coordinates(this.#aimed ?? this.#board.lastPoint ?? pointAt(middle, middle));
    const point = pointAt(Math.max(0, Math.min(column + across, last)), Math.max(0, Math.min(row + down, last)));
    this.#aim(point, "keys");
    this.#handler.describe(point);
  }

  /** @param {string | undefined} point */
  #place(point) {
    if (this.#device === "touch") this.#aim(undefined);
    if (point) this.#handler.place(point);
  }

  /**
   * @param {string | undefined} point
   * @param {"mouse" | "touch" | "keys"} device
   */
  #aim(point, device = this.#device) {
    const mayPlace = point !== undefined && this.#handler.mayPlace(point);
    [this.#aimed, this.#device] = [device === "touch" && !mayPlace ? undefined : point, device];
    this.#board.aim(this.#aimed, { hasGhost: mayPlace, hasCrosshair: device !== "mouse" });
    this.#area.classList.toggle("may-place", mayPlace);
    this.#confirmation.hidden = device !== "touch" || !mayPlace;
    setText(this.#confirmation.lastElementChild, say("place-at", { point: point ?? "" }));
  }
}
