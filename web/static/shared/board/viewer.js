/** @import { Game } from "./types.js" */
import { find, setText } from "../dom.js";
import { say } from "../words.js";
import { Board } from "./board.js";

/** One game at one moment: the players, the board and the caption. */
export class Viewer {
  /** @type {Game | undefined} */
  game;
  /** How many of the game's moves are on the board. */
  ply;
  board;
  #root;

  /** @param {ParentNode} parent */
  constructor(parent) {
    this.#root = find(parent, ".viewer", HTMLElement);
    this.board = new Board(find(this.#root, ".board", SVGSVGElement));
    this.game = this.#root.dataset.game ? JSON.parse(this.#root.dataset.game) : undefined;
    this.ply = Number(this.#root.dataset.ply ?? 0);
  }

  /** How many moves are known but not yet shown. */
  get movesAhead() {
    return (this.game?.frames.length ?? 0) - this.ply;
  }

  /**
   * @param {Game} game
   * @param {number} ply
   * @param {string} [caption] In place of the game's status.
   */
  show(game, ply, caption) {
    this.game = game;
    this.ply = Math.max(0, Math.min(ply, game.frames.length));
    const counts = this.board.show(game.start, game.frames.slice(0, this.ply), this.movesAhead === 0 ? game.winning_line : []);
    const players = this.#root.querySelectorAll(".player");
    [counts.black, counts.white].forEach((count, side) => {
      setText(players[side]?.querySelector(".name"), game.names[side] ?? "");
      setText(players[side]?.querySelector(".count"), String(count));
    });
    setText(this.#root.querySelector(".status"), caption ?? this.#caption(game));
    const link = find(this.#root, ".permalink", HTMLAnchorElement);
    link.href = game.link;
    setText(link, say("game-number", { number: game.number }));
  }

  /** @param {Game} game */
  #caption(game) {
    if (!game.is_finished) return say("status-at-move", { status: game.status, ply: this.ply });
    return this.movesAhead === 0 ? game.status : say("status-replay", { ply: this.ply, count: game.frames.length });
  }
}
