/** @import { Game } from "../../shared/board/types.js" */
import { Viewer } from "../../shared/board/viewer.js";
import { followGame } from "../../shared/live/subscriptions.js";

/** However fast the bots are, moves come no closer together than this. */
const MOVE_MS = 400;
const RESULT_MS = 2500;
/** A game that is no longer in play, and of which no result comes for so long, was called off. */
const RESULT_TIMEOUT_MS = 5000;

/** One of a running tournament's boards. It shows a game at a pace that people can follow, live or as a replay. */
export class LiveBoard {
  /** @type {number | undefined} */
  gameId;
  stopFollowing = () => {};
  #root;
  #viewer;
  #movedAt = performance.now();
  #lastInPlayAt = performance.now();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#viewer = new Viewer(root);
    const game = this.#viewer.game;
    this.gameId = game?.id;
    if (game?.is_finished) this.#show(game, game.opening);
    else if (game) this.follow(game.id);
  }

  /** @param {number} id */
  follow(id) {
    this.stopFollowing();
    [this.gameId, this.#lastInPlayAt] = [id, performance.now()];
    this.stopFollowing = followGame(id, (game) => {
      if (this.#viewer.game?.id === game.id) {
        this.#show(game, this.#viewer.ply);
        this.step();
      } else {
        this.#movedAt = performance.now();
        this.#show(game, game.is_finished ? game.opening : Infinity);
      }
    });
  }

  /** Shows the next move, if there is one and it is due. */
  step() {
    const { game, ply, movesAhead } = this.#viewer;
    if (!game || movesAhead === 0 || performance.now() - this.#movedAt < MOVE_MS) return;
    this.#movedAt = performance.now();
    this.#show(game, ply + 1);
  }

  /**
   * Whether it has nothing more to show.
   * @param {number[]} inPlay The ids of the tournament's games in play.
   */
  isFree(inPlay) {
    const [{ game, movesAhead }, now] = [this.#viewer, performance.now()];
    if (this.gameId === undefined) return true;
    if (game?.id === this.gameId && game.is_finished) return movesAhead === 0 && now - this.#movedAt > RESULT_MS;
    if (inPlay.includes(this.gameId)) this.#lastInPlayAt = now;
    return now - Math.max(this.#lastInPlayAt, this.#movedAt) > RESULT_TIMEOUT_MS;
  }

  /**
   * @param {Game} game
   * @param {number} ply
   */
  #show(game, ply) {
    this.#viewer.show(game, ply);
    this.#root.dataset.showing = game.is_finished ? "replay" : "live";
    this.#root.hidden = false;
    this.#root.closest(".wall")?.removeAttribute("hidden");
  }
}
