/** @import { CommandAnswer, PageUpdate, Refusal } from "./types.js" */
import { find, setText } from "../dom.js";
import { say } from "../words.js";
import { noteLossOfServer, noteSiteTime } from "./site-time.js";
import { DISMISSED, FULL, GONE, Socket } from "./socket.js";

const FULL_RETRY_MS = 15_000;
const SERVER_ERRORS = ["unavailable", "internal"];
const MAX_SERVER_ERRORS = 3;
const CHECK_MS = 500;
const PING_MS = 4000;
/** The first few follow each other, to find the site's time at once. */
const EAGER_PINGS = 3;
const ANSWER_TIMEOUT_MS = 4000;
const CONNECT_TIMEOUT_MS = 10_000;
/** A connection that is back sooner than this is not worth a word. */
const QUIET_LOSS_MS = 700;

/**
 * @typedef {object} PendingCommand
 * @property {object} command
 * @property {boolean} isRepeatable
 * @property {(refusal: Refusal | null) => void} settle
 * @property {number} faults
 * @property {number} [sentAt]
 */

/**
 * A page's connection: updates from the server, and commands with their answers.
 * @template {PageUpdate} [T=any]
 */
export class Connection {
  /** @type {Socket<T | CommandAnswer>} */
  #socket;
  #onUpdate;
  #notice;
  /** @type {Map<number, PendingCommand>} */
  #unanswered = new Map();
  #lastId = 0;
  #isUp = false;
  /** When the connection last went up or down, or a try at it failed. */
  #changedAt = performance.now();
  #pingedAt = 0;
  #pings = 0;
  /** @type {number | undefined} */
  #noticeTimer;

  /**
   * @param {string} path
   * @param {(update: T) => void} onUpdate
   */
  constructor(path, onUpdate) {
    this.#onUpdate = onUpdate;
    this.#notice = find(document, ".toast.connection", HTMLElement);
    this.#socket = new Socket(
      `${path}?tab=${document.body.dataset.madeAt}`,
      (message) => ("answers" in message ? this.#onAnswer(message) : this.#onMessage(message)),
      (code) => this.#onLoss(code),
    );
    setInterval(() => this.#check(), CHECK_MS);
    const wake = () => (this.#isUp ? this.#ping() : this.#socket.retryNow());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    // A page that is kept for the Back button must not hold a seat, nor come back stale.
    addEventListener("pagehide", () => this.#socket.close());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /**
   * Sends it as soon as the connection is up.
   * @param {object} command
   * @param {{isRepeatable?: boolean}} [options] Whether it is sent again if its answer is lost.
   * @returns {Promise<Refusal | null>}
   */
  send(command, { isRepeatable = false } = {}) {
    return new Promise((settle) => {
      this.#unanswered.set(++this.#lastId, { command, isRepeatable, settle, faults: 0 });
      this.#sendWaiting();
    });
  }

  /** Asks for the site's time sooner than usual. */
  checkTime() {
    if (this.#isUp && performance.now() - this.#pingedAt > CHECK_MS) this.#ping();
  }

  #sendWaiting() {
    for (const [id, pending] of this.#unanswered) {
      if (!this.#isUp || pending.sentAt !== undefined) continue;
      pending.sentAt = performance.now();
      this.#socket.send({ ...pending.command, id });
    }
  }

  async #ping() {
    this.#pingedAt = performance.now();
    const isLost = await this.send({ do: "ping" });
    if (!isLost && ++this.#pings < EAGER_PINGS) this.#ping();
  }

  #check() {
    const now = performance.now();
    const isOverdue = (/** @type {PendingCommand} */ { sentAt = now }) => now - sentAt > ANSWER_TIMEOUT_MS;
    if (this.#isUp ? [...this.#unanswered.values()].some(isOverdue) : now - this.#changedAt > CONNECT_TIMEOUT_MS) {
      this.#changedAt = now;
      this.#socket.reconnect();
    } else if (this.#isUp && now - this.#pingedAt > PING_MS) {
      this.#ping();
    }
  }

  /** @param {CommandAnswer} answer */
  #onAnswer({ answers, time, refusal }) {
    const pending = this.#unanswered.get(answers);
    if (!pending) return;
    noteSiteTime(time, pending.sentAt ?? 0, performance.now());
    // The server is in trouble, so it is sent again once that is over.
    if (pending.isRepeatable && SERVER_ERRORS.includes(refusal?.key ?? "") && ++pending.faults < MAX_SERVER_ERRORS) return this.#socket.reconnect();
    this.#unanswered.delete(answers);
    pending.settle(refusal);
  }

  /** @param {T} update */
  #onMessage(update) {
    // This browser has signed in or out, or changed its name, since the page was made.
    if (update.user !== undefined && update.user !== document.body.dataset.name) return location.reload();
    this.#onUpdate(update);
    if (this.#isUp) return;
    [this.#isUp, this.#pings] = [true, 0];
    this.#tell("");
    document.body.dataset.connection = "up";
    this.#sendWaiting();
    this.#ping();
  }

  /** @param {number} code */
  #onLoss(code) {
    [this.#isUp, this.#changedAt] = [false, performance.now()];
    document.body.dataset.connection = "down";
    if (code !== FULL && code !== DISMISSED) noteLossOfServer();
    for (const [id, pending] of this.#unanswered) {
      if (pending.sentAt !== undefined && !pending.isRepeatable) {
        this.#unanswered.delete(id);
        pending.settle({ key: "not-sent", sentence: say("not-sent") });
      }
      pending.sentAt = undefined;
    }
    if (code === GONE) {
      location.reload();
    } else if (code === DISMISSED) {
      this.#socket.close();
      this.#tell(say("dismissed"));
    } else if (code === FULL) {
      this.#tell(say("site-full"));
      return FULL_RETRY_MS;
    } else {
      this.#noticeTimer ??= setTimeout(() => setText(this.#notice, say("reconnecting")), QUIET_LOSS_MS);
    }
    return undefined;
  }

  /** @param {string} text */
  #tell(text) {
    clearTimeout(this.#noticeTimer);
    this.#noticeTimer = undefined;
    setText(this.#notice, text);
  }
}
