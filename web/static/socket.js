const FIRST_RETRY_MS = 150;
const LONGEST_RETRY_MS = 1000;
/** After a minute of failures the server is not merely restarting, and may be asked less often. */
const QUICK_RETRIES = 60;
const SLOW_RETRY_MS = 5000;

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
  renew() {
    if (this.#current) this.#lose(0);
    else if (this.#isWanted) this.#connect();
  }

  close() {
    this.#isWanted = false;
    this.#drop();
  }

  #connect() {
    this.#drop();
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
    const usual = this.#failures > QUICK_RETRIES ? SLOW_RETRY_MS : Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures += 1;
    const wait = this.#onLoss(code) ?? usual;
    // At random, so that a restarted server is not met by everyone at once.
    if (this.#isWanted) this.#retryTimer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  #drop() {
    clearTimeout(this.#retryTimer);
    if (!this.#current) return;
    this.#current.onmessage = this.#current.onclose = null;
    this.#current.close();
    this.#current = undefined;
  }
}
