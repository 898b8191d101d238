// The graphs and the review on a game's page.

/** @import { Game } from "../../shared/board/types.js" */
import { showDates } from "../../shared/dates.js";
import { find } from "../../shared/dom.js";

const POLL_MS = 1000;

/**
 * A press on a graph, or a drag along it, goes to that move.
 * @param {HTMLElement} root
 * @param {(ply: number) => void} jump
 */
export function seekByCharts(root, jump) {
  /** @param {PointerEvent} event */
  const seek = ({ target, buttons, clientX }) => {
    const chart = target instanceof Element ? target.closest(".chart svg") : null;
    if (!(chart instanceof SVGSVGElement) || buttons !== 1) return;
    const { left, width } = chart.getBoundingClientRect();
    const place = (chart.viewBox.baseVal.width * (clientX - left)) / width;
    // A move's bar ends at its number.
    jump(chart.matches(".times") ? Math.ceil(place) : Math.round(place));
  };
  root.addEventListener("pointerdown", seek);
  root.addEventListener("pointermove", seek);
}

/**
 * @param {HTMLElement} root
 * @param {number} ply
 */
export function moveCursors(root, ply) {
  for (const cursor of root.querySelectorAll(".chart .cursor")) cursor.setAttribute("transform", `translate(${ply})`);
}

/**
 * Resolves when a review that is under way has ended, and never if there is none.
 * @param {HTMLElement} root
 * @returns {Promise<void>}
 */
export async function reviewEnded(root) {
  for (;;) {
    await new Promise((resolve) => root.querySelector("[data-review]") && setTimeout(resolve, POLL_MS));
    const status = find(root, "[data-review]", HTMLElement);
    const answer = fetch(`/reviews/${status.dataset.review}`).then((response) => response.json());
    /** @type {{status: string, done: number} | undefined} */
    const progress = await answer.catch(() => undefined);
    if (!progress) continue;
    if (progress.status !== "queued") return;
    find(status, "progress", HTMLProgressElement).value = progress.done;
    find(status, "[data-state=waiting]", HTMLElement).hidden = progress.done > 0;
    find(status, "[data-state=working]", HTMLElement).hidden = progress.done === 0;
  }
}

/**
 * Replaces the parts that the server works out from the whole game, and returns the game as it now has it.
 * @param {HTMLElement} root
 * @param {string} link
 * @returns {Promise<Game>}
 */
export async function refreshAnalysis(root, link) {
  const page = new DOMParser().parseFromString(await (await fetch(link)).text(), "text/html");
  const [game, fresh] = [JSON.parse(find(page, ".viewer", HTMLElement).dataset.game ?? ""), page.querySelectorAll("[data-fresh]")];
  root.querySelectorAll("[data-fresh]").forEach((part, index) => part.replaceWith(fresh[index] ?? part));
  showDates(root);
  return game;
}
