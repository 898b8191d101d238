/** @import { Frame, FrameUpdate, Game } from "../board/types.js" */
/** @import { TournamentUpdate } from "./types.js" */
import { Socket } from "./socket.js";

/**
 * @param {number} id
 * @param {(game: Game) => void} onGame Gets the whole game at each change.
 * @returns {() => void} Stops following.
 */
export function followGame(id, onGame) {
  /** @type {Game | undefined} */
  let game;
  return follow(`/live/games/${id}`, (/** @type {FrameUpdate<Game>} */ update) => {
    game = withFrames(game?.frames ?? [], update);
    onGame(game);
  });
}

/**
 * @param {string} id With the query that says which parts are wanted.
 * @param {(update: TournamentUpdate) => void} onUpdate
 */
export function followTournament(id, onUpdate) {
  follow(`/live/tournaments/${id}`, onUpdate);
}

/**
 * The update, with the earlier frames that it leaves out.
 * @template {{frames: Frame[]}} T
 * @param {Frame[]} earlier
 * @param {FrameUpdate<T>} update
 * @returns {T}
 */
export function withFrames(earlier, update) {
  return { ...update, frames: [...earlier.slice(0, update.from), ...update.frames] };
}

/**
 * Until its subject is finished.
 * @template {{is_finished: boolean}} T
 * @param {string} path
 * @param {(message: T) => void} onMessage
 */
function follow(path, onMessage) {
  const socket = new Socket(path, (/** @type {T} */ message) => {
    if (message.is_finished) socket.close();
    onMessage(message);
  });
  return () => socket.close();
}
