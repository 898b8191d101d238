// Where the focus and the window go as a table's game begins and ends.

import { find } from "../../shared/dom.js";

/** For the row of buttons under the headline. */
const HEADROOM_PX = 60;

/**
 * @param {HTMLElement} root
 * @param {boolean} isPlaying
 */
export function scrollToAction(root, isPlaying) {
  if (document.activeElement?.matches("input") || document.querySelector("dialog[open]")) return;
  const target = isPlaying ? root.querySelector(".seat.far") : root.querySelector(".actions:has(button)");
  // On a small screen, the board with what is under it needs the masthead's room.
  const isCramped = find(root, ".headline", HTMLElement).getBoundingClientRect().bottom + HEADROOM_PX > innerHeight;
  const isBoardCut = find(root, ".play-area", HTMLElement).getBoundingClientRect().bottom > innerHeight;
  target?.scrollIntoView({ block: isPlaying && (isCramped || isBoardCut) ? "start" : "nearest" });
  if (isPlaying) focusBoard(root);
}

/**
 * On a phone, a long request is pinned over the reader's own clock.
 * @param {HTMLElement} root
 */
export function uncoverClock(root) {
  const [request, seat] = [".request", ".seat.near"].map((selector) => root.querySelector(selector)?.getBoundingClientRect());
  if (request && seat && request.top < seat.bottom && request.bottom > seat.top && request.left < seat.right) {
    root.querySelector(".seat.far")?.scrollIntoView({ block: "start" });
  }
}

/** @param {HTMLElement} root */
export function focusBoard(root) {
  find(root, ".play-area", HTMLElement).focus({ preventScroll: true });
}
