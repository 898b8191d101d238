/** @import { TournamentUpdate } from "../../shared/live/types.js" */
import { findAll } from "../../shared/dom.js";
import { updateFragments } from "../../shared/live/fragments.js";
import { followTournament } from "../../shared/live/subscriptions.js";
import { LiveBoard } from "./live-board.js";

const TICK_MS = 100;

/**
 * A running tournament: its tables, and boards that each show one game after another. A board asks for
 * a game only when it is done with the last, so quicker bots cost no more traffic.
 */
class LiveBoards {
  #root;
  #boards;
  /** @type {TournamentUpdate | undefined} */
  #latest;
  /** The ids of the games that have had their turn. */
  #shown = new Set();
  #timer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#boards = findAll(root, ".live-board", HTMLElement).map((element) => new LiveBoard(element));
    for (const board of this.#boards) this.#shown.add(board.gameId);
    followTournament(root.dataset.liveTournament ?? "", (update) => {
      updateFragments(root, update.parts);
      this.#latest = update;
    });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  #tick() {
    if (document.hidden) return;
    for (const board of this.#boards) board.step();
    if (!this.#latest) return;
    const { in_play, latest, is_finished } = this.#latest;
    const waiting = [...in_play, ...latest].filter((id) => !this.#shown.has(id));
    const free = this.#boards.filter((board) => board.isFree(in_play));
    // An empty board first, so that the wall fills before any result is taken down.
    free.sort((a, b) => Number(Boolean(a.gameId)) - Number(Boolean(b.gameId)));
    for (const [place, id] of waiting.slice(0, free.length).entries()) {
      this.#shown.add(id);
      free[place]?.follow(id);
    }
    if (is_finished && waiting.length === 0 && free.length === this.#boards.length) this.#end();
  }

  #end() {
    clearInterval(this.#timer);
    for (const board of this.#boards) board.stopFollowing();
    if ("reloadAtEnd" in this.#root.dataset) location.reload();
  }
}

for (const root of findAll(document, "[data-live-tournament]", HTMLElement)) new LiveBoards(root);
