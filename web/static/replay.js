/** @import { Game } from "./types.js" */
import { clicked, find, setText } from "./dom.js";
import { followGame } from "./feeds.js";
import { listMoves, moveName, plyOf } from "./move-list.js";
import { Viewer } from "./viewer.js";
import { say } from "./words.js";

const AUTOPLAY_MS = 600;
/** @type {Record<string, string>} */
const STEP_OF_KEY = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" };

/** A game's own page: stepping through it, and following it while it is played. */
export class Replay {
  #viewer;
  #slider;
  #moves;
  #detail;
  #log;
  #autoplayButton;
  /** @type {number | undefined} */
  #autoplayTimer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#viewer = new Viewer(root);
    this.#slider = find(root, "input[type=range]", HTMLInputElement);
    this.#moves = find(root, ".moves", HTMLOListElement);
    this.#detail = find(root, ".detail", HTMLElement);
    this.#log = root.querySelector(".move-log");
    this.#autoplayButton = find(root, ".autoplay", HTMLButtonElement);
    this.#slider.hidden = this.#autoplayButton.hidden = false;

    this.#slider.addEventListener("input", () => this.#jump(this.#slider.valueAsNumber));
    this.#autoplayButton.addEventListener("click", () => this.#setAutoplay(this.#autoplayTimer === undefined));
    root.addEventListener("click", (event) => this.#onClick(event));
    document.addEventListener("keydown", (event) => this.#onKey(event));

    const game = this.#viewer.game;
    this.#show(game, this.#viewer.ply);
    if (game && !game.is_finished) {
      followGame(game.id, (latest) => {
        // Someone who has stepped back stays there.
        const isAtEnd = this.#viewer.movesAhead === 0;
        this.#show(latest, isAtEnd ? Infinity : this.#viewer.ply);
        // The logs come with the page.
        if (latest.is_finished && "reloadAtEnd" in root.dataset) location.replace(isAtEnd ? location.pathname : `?move=${this.#viewer.ply}`);
      });
    }
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const link = clicked(event, "a[href^='?move=']");
    if (!link) return;
    event.preventDefault();
    if (link.dataset.step) this.#step(link.dataset.step);
    else this.#jump(plyOf(link));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = STEP_OF_KEY[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#step(step);
  }

  /** @param {string} step */
  #step(step) {
    const ply = this.#viewer.ply;
    this.#jump({ first: 0, previous: ply - 1, next: ply + 1 }[step] ?? Infinity);
  }

  /** @param {number} ply */
  #jump(ply) {
    this.#setAutoplay(false);
    this.#show(this.#viewer.game, ply);
  }

  /** @param {boolean} isOn */
  #setAutoplay(isOn) {
    clearInterval(this.#autoplayTimer);
    this.#autoplayTimer = undefined;
    setText(this.#autoplayButton, say(isOn ? "pause" : "play"));
    if (!isOn) return;
    if (this.#viewer.movesAhead === 0) this.#show(this.#viewer.game, 0);
    this.#autoplayTimer = setInterval(() => {
      this.#show(this.#viewer.game, this.#viewer.ply + 1);
      if (this.#viewer.movesAhead === 0) this.#setAutoplay(false);
    }, AUTOPLAY_MS);
  }

  /**
   * @param {Game | undefined} game
   * @param {number} wantedPly
   */
  #show(game, wantedPly) {
    if (!game) return;
    this.#viewer.show(game, wantedPly);
    const ply = this.#viewer.ply;
    const frame = game.frames[ply - 1];
    this.#slider.max = String(game.frames.length);
    this.#slider.value = String(ply);
    setText(this.#detail, frame ? `${ply}. ${moveName(frame)}: ${frame.detail}` : say("start"));
    setText(this.#log, frame?.log ?? "");
    listMoves(this.#moves, game.frames, ply);
  }
}
