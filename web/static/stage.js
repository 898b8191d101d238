/** @import { TournamentUpdate } from "./types.js" */
import { followGame, followTournament } from "./feeds.js";
import { showParts } from "./parts.js";
import { Viewer } from "./viewer.js";

/** A finished game is replayed at this pace, and one in play is caught up with at the quicker one. */
const REPLAY_MS = 450;
const CATCH_UP_MS = 120;
const RESULT_MS = 2500;

/** A running tournament: its tables, and a board that shows one game after another. */
export class Stage {
  #root;
  #viewer;
  #beatMs = REPLAY_MS;
  /** When the board last had more to show than a result. */
  #lastBusyAt = performance.now();
  /** @type {TournamentUpdate | undefined} */
  #latest;
  /** @type {number | undefined} */
  #followedId;
  #stopFollowing = () => {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#viewer = new Viewer(root);
    followTournament(root.dataset.liveTournament ?? "", (update) => this.#onUpdate(update));
    if (this.#viewer.game) this.#follow(this.#viewer.game.id);
    this.#beat();
  }

  /** @param {TournamentUpdate} update */
  #onUpdate(update) {
    const changed = Object.entries(update.parts).filter(([name, html]) => html !== this.#latest?.parts[name]);
    showParts(this.#root, Object.fromEntries(changed));
    this.#latest = update;
  }

  /** @param {number} id */
  #follow(id) {
    this.#stopFollowing();
    this.#followedId = id;
    this.#stopFollowing = followGame(id, (game) => {
      const viewer = this.#viewer;
      if (viewer.game?.id !== game.id) {
        this.#beatMs = game.is_finished ? REPLAY_MS : CATCH_UP_MS;
        viewer.show(game, game.is_finished ? game.opening : Infinity);
      } else if (viewer.game.is_finished) {
        viewer.show(game, viewer.ply);
      } else {
        this.#beatMs = CATCH_UP_MS;
        viewer.show(game, viewer.ply + 1);
      }
    });
  }

  #beat() {
    const { game, ply, movesAhead } = this.#viewer;
    if (game && (movesAhead > 0 || !game.is_finished)) {
      if (movesAhead > 0) this.#viewer.show(game, ply + 1);
      this.#lastBusyAt = performance.now();
    } else if (!game || performance.now() - this.#lastBusyAt > RESULT_MS) {
      this.#moveOn();
    }
    setTimeout(() => this.#beat(), this.#beatMs);
  }

  #moveOn() {
    const featured = this.#latest?.featured;
    if (featured && featured !== this.#followedId) this.#follow(featured);
    else if (this.#latest?.is_finished && this.#viewer.game?.id === featured && "reloadAtEnd" in this.#root.dataset) {
      delete this.#root.dataset.reloadAtEnd;
      location.reload();
    }
  }
}
