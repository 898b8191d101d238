/** The close codes of src/shared/live/presence.rs. */
export const DISMISSED = 4001;
export const FULL = 4002;
export const GONE = 4003;

const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 1000;
const PROBE_TIMEOUT_MS = 3000;

/**
 * A socket that opens again by itself. The server begins each one with the whole state, so a
 * dropped connection loses nothing.
 * @template T
 */
export class Socket {
  #path;
  #onMessage;
  #onLoss;
  /** @type {WebSocket | undefined} */
  #current;
  /** @type {number | undefined} */
  #retryTimer;
  #failures = 0;
  #isWanted = true;

  /**
   * @param {string} path
   * @param {(message: T) => void} onMessage
   * @param {(code: number) => number | void} [onLoss] May return how long to wait before the next try.
   */
  constructor(path, onMessage, onLoss = () => {}) {
    this.#path = path;
    this.#onMessage = onMessage;
    this.#onLoss = onLoss;
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#current?.readyState === WebSocket.OPEN) this.#current.send(JSON.stringify(message));
  }

  /** Gives up on a socket that seems dead, since a browser can take minutes to notice. */
  reconnect() {
    if (this.#current) this.#lose(0);
  }

  /** Tries at once, since the network may be back. */
  retryNow() {
    if (!this.#current) this.#connectIfAnswered();
  }

  close() {
    this.#isWanted = false;
    this.#drop();
  }

  #connect() {
    clearTimeout(this.#retryTimer);
    this.#current = new WebSocket(location.origin.replace(/^http/, "ws") + this.#path);
    this.#current.onmessage = (event) => {
      this.#failures = 0;
      this.#onMessage(JSON.parse(event.data));
    };
    this.#current.onclose = (event) => this.#lose(event.code);
  }

  /** @param {number} code */
  #lose(code) {
    this.#drop();
    this.#retry(this.#onLoss(code) ?? 0);
  }

  /** @param {number} soonestMs */
  #retry(soonestMs) {
    const wait = Math.max(soonestMs, Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS));
    clearTimeout(this.#retryTimer);
    // At random, so that a restarted server is not met by everyone at once.
    if (this.#isWanted) this.#retryTimer = setTimeout(() => this.#connectIfAnswered(), wait * (0.5 + Math.random() / 2));
  }

  /** After sockets have failed, a browser holds new ones back for seconds. It does not do so for requests. */
  async #connectIfAnswered() {
    const answer = await fetch("/healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(() => undefined);
    if (this.#current || !this.#isWanted) return;
    if (answer?.ok) this.#connect();
    else this.#retry(0);
  }

  #drop() {
    clearTimeout(this.#retryTimer);
    if (!this.#current) return;
    this.#current.onmessage = this.#current.onclose = null;
    this.#current.close();
    this.#current = undefined;
  }
}
