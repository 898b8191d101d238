/** @import { TournamentUpdate } from "./types.js" */
import { Exhibit } from "./exhibit.js";
import { followTournament } from "./feeds.js";
import { showParts } from "./parts.js";

const TICK_MS = 100;

/**
 * A running tournament: its tables, and boards that each show one game after another. A board asks for
 * a game only when it is done with the last, so quicker bots cost no more traffic.
 */
export class Stage {
  #root;
  #exhibits;
  /** @type {TournamentUpdate | undefined} */
  #latest;
  /** The ids of the games that have had their turn. */
  #shown = new Set();
  #timer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#exhibits = [...root.querySelectorAll(".exhibit")].filter((board) => board instanceof HTMLElement).map((board) => new Exhibit(board));
    for (const exhibit of this.#exhibits) this.#shown.add(exhibit.gameId);
    followTournament(root.dataset.liveTournament ?? "", (update) => {
      showParts(root, update.parts);
      this.#latest = update;
    });
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  #tick() {
    if (document.hidden) return;
    for (const exhibit of this.#exhibits) exhibit.step();
    if (!this.#latest) return;
    const { in_play, latest, is_finished } = this.#latest;
    const waiting = [...in_play, ...latest].filter((id) => !this.#shown.has(id));
    const free = this.#exhibits.filter((exhibit) => exhibit.isFree(in_play));
    // An empty board first, so that the wall fills before any result is taken down.
    free.sort((a, b) => Number(Boolean(a.gameId)) - Number(Boolean(b.gameId)));
    for (const [place, id] of waiting.slice(0, free.length).entries()) {
      this.#shown.add(id);
      free[place]?.follow(id);
    }
    if (is_finished && waiting.length === 0 && free.length === this.#exhibits.length) this.#end();
  }

  #end() {
    clearInterval(this.#timer);
    for (const exhibit of this.#exhibits) exhibit.stopFollowing();
    if ("reloadAtEnd" in this.#root.dataset) location.reload();
  }
}
