/** @import { Color, Frame } from "./types.js" */
import { find } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
/** From one point to the next, in the SVG's units. */
const PITCH = 10;
const FIRST_LETTER = "a".charCodeAt(0);

/** The stones and marks on a board that the server drew. It knows no rules. */
export class Board {
  size;
  /** @type {string | undefined} */
  lastPoint;
  #svg;
  #layer;
  /** @type {Map<string, SVGGElement>} */
  #stones = new Map();

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.#svg = svg;
    this.size = Number(svg.dataset.size);
    this.#layer = find(svg, ".stones", SVGGElement);
    for (const stone of this.#layer.querySelectorAll("g")) this.#stones.set(stone.dataset.point ?? "", stone);
  }

  get pitchInPixels() {
    return PITCH * (this.#svg.getScreenCTM()?.a ?? 1);
  }

  /** @param {MouseEvent} event */
  pointUnder(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    const [column, row] = [Math.round(x / PITCH), Math.round(y / PITCH)];
    return Math.min(column, row) >= 0 && Math.max(column, row) < this.size ? pointAt(column, row) : undefined;
  }

  /**
   * Touches only the stones that change, and returns how many each colour has.
   * @param {[string, Color][]} start
   * @param {Frame[]} frames
   * @param {string[]} winning
   */
  show(start, frames, winning) {
    const [stones, counts] = [stonesAfter(start, frames), { black: 0, white: 0 }];
    this.lastPoint = frames.filter((frame) => frame.move !== "pass").at(-1)?.move;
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
      stone.classList.toggle("last", point === this.lastPoint);
      stone.classList.toggle("winning", winning.includes(point));
      counts[color] += 1;
    }
    return counts;
  }

  /** @param {Frame[] | undefined} frames Those on the board, or none to show no numbers. */
  number(frames) {
    this.#svg.classList.toggle("numbered", frames !== undefined);
    const labels = (frames ?? []).flatMap(({ move }, index) => {
      const stone = this.#stones.get(move);
      if (!stone) return [];
      const label = createAt(move, "text", { class: stone.classList.contains("black") ? "black" : "white" });
      label.classList.toggle("last", move === this.lastPoint);
      label.textContent = String(index + 1);
      return [label];
    });
    find(this.#svg, ".numbers", SVGGElement).replaceChildren(...labels);
  }

  /**
   * @param {Color | null} toMove
   * @param {{legal?: string[], forbidden?: string[], hint?: string | null}} marks
   */
  mark(toMove, { legal = [], forbidden = [], hint }) {
    this.#svg.dataset.toMove = toMove ?? "";
    find(this.#svg, ".marks", SVGGElement).replaceChildren(
      ...legal.map((point) => createAt(point, "circle", { class: "legal", r: "1.1" })),
      ...forbidden.map((point) => createAt(point, "path", { class: "forbidden", d: "M-2-2l4 4m0-4-4 4" })),
      ...(hint ? [createAt(hint, "circle", { class: "hint", r: "3.6" })] : []),
    );
  }

  /**
   * Shows where a move would go.
   * @param {string | undefined} point
   * @param {{hasGhost: boolean, hasCrosshair: boolean}} look
   */
  aim(point, { hasGhost, hasCrosshair }) {
    const shapes = [];
    if (point && hasCrosshair) {
      const [[column, row], span] = [coordinates(point), PITCH * (this.size - 1)];
      const lines = `M${-PITCH * column} 0h${span}M0 ${-PITCH * row}v${span}M-5-5h10v10h-10z`;
      shapes.push(createAt(point, "path", { class: "crosshair", d: lines }));
    }
    if (point && hasGhost) shapes.push(createAt(point, "circle", { class: "ghost", r: "4.2" }));
    find(this.#svg, ".aim", SVGGElement).replaceChildren(...shapes);
  }
}

/**
 * @param {[string, Color][]} start
 * @param {Frame[]} frames
 */
export function stonesAfter(start, frames) {
  const stones = new Map(start);
  for (const { move, color, flips = [] } of frames) {
    if (move !== "pass") for (const point of [move, ...flips]) stones.set(point, color);
  }
  return stones;
}

/**
 * @param {string} point
 * @returns {[number, number]} Its column and row, from 0.
 */
export function coordinates(point) {
  return [point.charCodeAt(0) - FIRST_LETTER, Number(point.slice(1)) - 1];
}

/**
 * @param {number} column
 * @param {number} row
 */
export function pointAt(column, row) {
  return `${String.fromCharCode(FIRST_LETTER + column)}${row + 1}`;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {string} point
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 */
function createAt(point, tag, attributes) {
  const [element, [column, row]] = [document.createElementNS(SVG, tag), coordinates(point)];
  const placed = { ...attributes, "data-point": point, transform: `translate(${PITCH * column} ${PITCH * row})` };
  for (const [name, value] of Object.entries(placed)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {string} point
 * @param {string} classes
 */
function createStone(point, classes) {
  const stone = createAt(point, "g", { class: classes });
  for (const radius of ["4.5", "1.3"]) stone.appendChild(document.createElementNS(SVG, "circle")).setAttribute("r", radius);
  return stone;
}
