/** @import { Color } from "./types.js" */
import { find } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** The stones on a board that templates/board.html drew. It knows no rules. */
export class Board {
  #layer;
  /** @type {Map<string, SVGGElement>} */
  #stones = new Map();

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#layer = find(svg, ".stones", SVGGElement);
    for (const stone of this.#layer.querySelectorAll("g")) this.#stones.set(stone.dataset.point ?? "", stone);
  }

  /**
   * Touches only the stones that change.
   * @param {Map<string, Color>} stones
   * @param {{last: string | undefined, winning: string[]}} marks
   */
  show(stones, { last, winning }) {
    for (const [point, stone] of this.#stones) {
      if (stones.has(point)) continue;
      stone.remove();
      this.#stones.delete(point);
    }
    for (const [point, color] of stones) {
      let stone = this.#stones.get(point);
      if (!stone?.classList.contains(color)) {
        // A new element, so that its animation runs.
        const arrival = stone ? "flipped" : "placed";
        stone?.remove();
        stone = this.#layer.appendChild(createStone(point, `stone ${color} ${arrival}`));
        this.#stones.set(point, stone);
      }
      stone.classList.toggle("last", point === last);
      stone.classList.toggle("winning", winning.includes(point));
    }
  }
}

/**
 * @param {string} point
 * @param {string} classes
 */
function createStone(point, classes) {
  const column = point.charCodeAt(0) - "a".charCodeAt(0);
  const row = Number(point.slice(1)) - 1;
  const stone = document.createElementNS(SVG, "g");
  stone.setAttribute("class", classes);
  stone.setAttribute("transform", `translate(${10 * column} ${10 * row})`);
  stone.dataset.point = point;
  for (const radius of ["4.5", "1.3"]) stone.appendChild(document.createElementNS(SVG, "circle")).setAttribute("r", radius);
  return stone;
}
