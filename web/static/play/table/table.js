/** @import { Frame } from "../../shared/board/types.js" */
/** @import { Cues, RoomUpdate, TablePosition } from "../types.js" */
import { BoardInput } from "../../shared/board/board-input.js";
import { Board, coordinates, stonesAfter } from "../../shared/board/board.js";
import { listMoves, plyOf } from "../../shared/board/move-list.js";
import { enableCopyButton } from "../../shared/copy-button.js";
import { notify, showRefusal } from "../../shared/dialogs.js";
import { clicked, find, findAll, setText } from "../../shared/dom.js";
import { noteSiteTime, siteTime } from "../../shared/live/site-time.js";
import { withFrames } from "../../shared/live/subscriptions.js";
import { say } from "../../shared/words.js";
import { joinRoom, setTitle } from "../room.js";
import { Announcer } from "./announcer.js";
import { confirmLeaving, enableCommandButtons } from "./buttons.js";
import { showClocks } from "./clocks.js";
import { scrollToAction, uncoverClock } from "./focus.js";

const TICK_MS = 40;
/** @type {Record<string, number>} */
const PLIES_OF_KEY = { ArrowLeft: -1, ArrowRight: 1 };

/** @param {HTMLElement} root */
function openTable(root) {
  const [arrival] = performance.getEntriesByType("navigation");
  // It was read just before the page was sent.
  const readAt = arrival instanceof PerformanceNavigationTiming ? arrival.responseStart : performance.now();
  noteSiteTime(Number(root.dataset.siteTime), arrival instanceof PerformanceNavigationTiming ? arrival.requestStart : 0, readAt);
  new TablePage(root);
}

/** A table's page: the position that the server has, and the one move that is on its way there. */
class TablePage {
  #root;
  #board;
  #input;
  #announcer;
  #connection;
  /** @type {TablePosition} */
  #position;
  /** @type {Cues} */
  #cues;
  /** Shown at once, until the server's position has it or it is refused. @type {Frame | undefined} */
  #pending;
  /** An earlier position that the reader is looking at. @type {number | undefined} */
  #pastPly;
  #shownAt = performance.now();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    ({ position: this.#position, cues: this.#cues } = JSON.parse(root.dataset.state ?? ""));
    this.#board = new Board(find(root, ".board", SVGSVGElement));
    this.#announcer = new Announcer(root, this.#position, this.#cues);
    this.#connection = joinRoom(`/live/tables/${root.dataset.table}`, (update) => this.#onUpdate(update));
    this.#input = new BoardInput(root, this.#board, {
      mayPlace: (point) => this.#mayPlace(point),
      place: (point) => (this.#pastPly === undefined ? this.#place(point) : this.#lookAt(undefined)),
      describe: (point) => this.#announcer.describe(point, this.#position),
    });
    enableCommandButtons(root, this.#connection, () => this.#position);
    confirmLeaving(() => this.#cues.has_stake);
    enableCopyButton(find(root, ".invitation", HTMLDetailsElement));
    this.#enableHistory();
    find(root, ".typed-move", HTMLFormElement).addEventListener("submit", (event) => this.#onTyped(event));
    setInterval(() => this.#tick(), TICK_MS);
    this.#show();
    if (this.#cues.is_playing) scrollToAction(root, true);
  }

  #enableHistory() {
    const record = find(this.#root, ".record", HTMLElement);
    record.addEventListener("click", (event) => {
      const target = clicked(event, ".moves a, .to-present");
      if (!target) return;
      event.preventDefault();
      this.#lookAt(target.matches("a") ? plyOf(target) : undefined);
    });
    document.addEventListener("keydown", (event) => {
      const plies = PLIES_OF_KEY[event.key];
      if (!plies || event.defaultPrevented || event.altKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      this.#lookAt(Math.max(0, (this.#pastPly ?? this.#position.frames.length) + plies));
    });
  }

  /** @param {RoomUpdate} update */
  #onUpdate({ position, cues }) {
    const { is_playing: wasPlaying, is_asked: wasAsked } = this.#cues;
    if (position && cues) {
      const before = this.#position;
      if (position.game !== before.game || position.step !== before.step || position.to_move !== before.to_move) {
        this.#pending = undefined;
        if (cues.is_due || position.game !== before.game) this.#pastPly = undefined;
        this.#shownAt = performance.now();
      }
      if (cues.seeks_opponent !== this.#cues.seeks_opponent) {
        find(this.#root, ".invitation", HTMLDetailsElement).open = cues.seeks_opponent && !wasPlaying;
        if (cues.seeks_opponent) notify(say("opponent-left"));
      }
      [this.#position, this.#cues] = [withFrames(before.frames, position), cues];
    }
    this.#show();
    const { is_playing: isPlaying, is_asked: isAsked } = this.#cues;
    if (isPlaying !== wasPlaying || (!isPlaying && isAsked && !wasAsked)) scrollToAction(this.#root, isPlaying);
    // Not while a stone is due, when the board must keep still under a finger.
    if (cues?.is_due && !cues.may_place) uncoverClock(this.#root);
  }

  /** @param {SubmitEvent} event */
  #onTyped(event) {
    event.preventDefault();
    const field = find(this.#root, ".typed-move input", HTMLInputElement);
    const point = field.value.normalize("NFKC").replace(/\s/g, "").toLowerCase();
    const isOnBoard = /^[a-z][1-9]\d?$/.test(point) && Math.max(...coordinates(point)) < this.#board.size;
    if (!isOnBoard) return showRefusal(say("not-a-point", { point: field.value }));
    field.value = "";
    this.#pastPly = undefined;
    this.#place(point);
  }

  /** @param {number | undefined} ply */
  #lookAt(ply) {
    this.#pastPly = ply !== undefined && ply < this.#position.frames.length ? ply : undefined;
    this.#show();
  }

  /** @param {string} point */
  #mayPlace(point) {
    const { start, frames, legal, forbidden } = this.#position;
    if (!this.#cues.may_place || this.#pending || this.#pastPly !== undefined) return false;
    return legal ? point in legal : !forbidden.includes(point) && !stonesAfter(start, frames).has(point);
  }

  /**
   * A move that the page can tell is wrong is sent all the same, for the server's reason.
   * @param {string} point
   */
  async #place(point) {
    const { game, step, to_move: color, legal } = this.#position;
    if (!color || this.#pending) return;
    const frame = this.#mayPlace(point) ? { move: point, color, flips: legal?.[point] } : undefined;
    const command = { do: "move", game, step, point, thought_ms: Math.round(performance.now() - this.#shownAt) };
    const answer = this.#connection.send(command, { isRepeatable: true });
    this.#pending = frame;
    showRefusal("");
    this.#show();
    const refusal = await answer;
    // It was sent again after a lost answer, and the first one counted.
    if (!refusal || (frame && refusal.key === "repeated-move")) return;
    if (this.#pending === frame) this.#pending = undefined;
    showRefusal(refusal.sentence);
    this.#show();
  }

  #show() {
    const { game, start, winning_line, to_move, legal, forbidden, hint } = this.#position;
    const frames = [...this.#position.frames, ...(this.#pending ? [this.#pending] : [])];
    const ply = Math.min(this.#pastPly ?? Infinity, frames.length);
    const isPast = ply < frames.length;
    if (!isPast) this.#pastPly = undefined;
    const counts = this.#board.show(start, frames.slice(0, ply), isPast ? [] : winning_line);
    const hasMarks = !isPast && !this.#pending;
    this.#board.mark(to_move, hasMarks ? { legal: Object.keys(legal ?? {}), forbidden, hint } : {});
    for (const [color, count] of Object.entries(counts)) setText(this.#root.querySelector(`.count[data-color=${color}]`), String(count));
    listMoves(find(this.#root, ".moves", HTMLOListElement), frames, ply);

    this.#root.classList.toggle("fresh", game === 0);
    this.#root.classList.toggle("past", isPast);
    find(this.#root, ".to-present", HTMLElement).hidden = !isPast;
    find(this.#root, ".typed-move", HTMLElement).hidden = !this.#cues.is_playing;
    setTitle(this.#cues.headline, this.#cues.is_due);
    this.#input.refresh();
    this.#announcer.report({ ...this.#position, frames }, this.#cues);
    this.#tick();
  }

  #tick() {
    showClocks(this.#root);
    // A button whose countdown has run out is offered only on the server's word.
    if (Number(this.#root.querySelector(".wait:not(.spent)")?.getAttribute("data-until")) < siteTime()) this.#connection.checkTime();
    this.#announcer.watchClock();
  }
}

findAll(document, "[data-table]", HTMLElement).forEach(openTable);
