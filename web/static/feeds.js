/** @import { Frame, Game, GameUpdate, TournamentUpdate } from "./types.js" */

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

/**
 * @param {number} id
 * @param {(game: Game) => void} onGame Gets the whole game at each change.
 * @returns {() => void} Stops following.
 */
export function followGame(id, onGame) {
  /** @type {Frame[]} */
  let frames = [];
  return follow(`/live/games/${id}`, (/** @type {GameUpdate} */ update) => {
    frames = [...frames.slice(0, update.from), ...update.frames];
    onGame({ ...update, frames });
  });
}

/**
 * @param {string} id
 * @param {(update: TournamentUpdate) => void} onUpdate
 */
export function followTournament(id, onUpdate) {
  follow(`/live/tournaments/${id}`, onUpdate);
}

/**
 * Keeps a socket open until its subject is finished. A new socket begins with the whole state,
 * so a dropped connection loses nothing.
 * @template {{is_finished: boolean}} T
 * @param {string} path
 * @param {(message: T) => void} onMessage
 */
function follow(path, onMessage) {
  let isWanted = true;
  let retryMs = FIRST_RETRY_MS;
  /** @type {WebSocket | undefined} */
  let socket;
  const connect = () => {
    if (!isWanted) return;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    socket.onmessage = (event) => {
      if (!isWanted) return;
      /** @type {T} */
      const message = JSON.parse(event.data);
      isWanted = !message.is_finished;
      retryMs = FIRST_RETRY_MS;
      onMessage(message);
    };
    socket.onclose = () => {
      // At random, so that a restarted server is not met by everyone at once.
      setTimeout(connect, retryMs * (0.5 + Math.random()));
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    };
  };
  connect();
  return () => {
    isWanted = false;
    socket?.close();
  };
}
