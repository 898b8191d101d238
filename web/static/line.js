/** @import { Answer, News, Refusal } from "./types.js" */
import { find, setText } from "./dom.js";
import { noteLossOfServer, noteSiteTime } from "./site-time.js";
import { DISMISSED, FULL, GONE, Socket } from "./socket.js";
import { say } from "./words.js";

const FULL_RETRY_MS = 15_000;
const SERVERS_FAULTS = ["unavailable", "internal"];
const MOST_FAULTS = 3;
const CHECK_MS = 500;
const PING_MS = 4000;
/** The first few follow each other, to find the site's time at once. */
const EAGER_PINGS = 3;
const ANSWER_PATIENCE_MS = 4000;
const CONNECT_PATIENCE_MS = 10_000;
/** A connection that is back sooner than this is not worth a word. */
const QUIET_LOSS_MS = 700;

/**
 * @typedef {object} Request
 * @property {object} command
 * @property {boolean} isRepeatable
 * @property {(refusal: Refusal | null) => void} settle
 * @property {number} faults
 * @property {number} [sentAt]
 */

/** The lobby's or a table's connection: news from the server, and commands with their answers. */
export class Line {
  /** @type {Socket<News | Answer>} */
  #socket;
  #onNews;
  #notice;
  /** @type {Map<number, Request>} */
  #unanswered = new Map();
  #lastId = 0;
  #isUp = false;
  /** When the line last went up or down, or a try at it failed. */
  #changedAt = performance.now();
  #pingedAt = 0;
  #pings = 0;
  /** @type {number | undefined} */
  #noticeTimer;

  /**
   * @param {string} path
   * @param {(news: News) => void} onNews
   */
  constructor(path, onNews) {
    this.#onNews = onNews;
    this.#notice = find(document, ".toast.connection", HTMLElement);
    this.#socket = new Socket(
      `${path}?tab=${document.body.dataset.madeAt}`,
      (message) => ("answers" in message ? this.#onAnswer(message) : this.#onMessage(message)),
      (code) => this.#onLoss(code),
    );
    setInterval(() => this.#check(), CHECK_MS);
    const wake = () => (this.#isUp ? this.#ping() : this.#socket.hurry());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    // A page that is kept for the Back button must not hold a seat, nor come back stale.
    addEventListener("pagehide", () => this.#socket.close());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }

  /**
   * Sends it as soon as the line is up.
   * @param {object} command
   * @param {{isRepeatable?: boolean}} [options] Whether it is sent again if its answer is lost.
   * @returns {Promise<Refusal | null>}
   */
  ask(command, { isRepeatable = false } = {}) {
    return new Promise((settle) => {
      this.#unanswered.set(++this.#lastId, { command, isRepeatable, settle, faults: 0 });
      this.#sendWaiting();
    });
  }

  #sendWaiting() {
    for (const [id, request] of this.#unanswered) {
      if (!this.#isUp || request.sentAt !== undefined) continue;
      request.sentAt = performance.now();
      this.#socket.send({ ...request.command, id });
    }
  }

  async #ping() {
    this.#pingedAt = performance.now();
    const isLost = await this.ask({ do: "ping" });
    if (!isLost && ++this.#pings < EAGER_PINGS) this.#ping();
  }

  #check() {
    const now = performance.now();
    const isOverdue = (/** @type {Request} */ { sentAt = now }) => now - sentAt > ANSWER_PATIENCE_MS;
    if (this.#isUp ? [...this.#unanswered.values()].some(isOverdue) : now - this.#changedAt > CONNECT_PATIENCE_MS) {
      this.#changedAt = now;
      this.#socket.renew();
    } else if (this.#isUp && now - this.#pingedAt > PING_MS) {
      this.#ping();
    }
  }

  /** @param {Answer} answer */
  #onAnswer({ answers, time, refusal }) {
    const request = this.#unanswered.get(answers);
    if (!request) return;
    noteSiteTime(time, request.sentAt ?? 0, performance.now());
    // The server is in trouble, so it is sent again once that is over.
    if (request.isRepeatable && SERVERS_FAULTS.includes(refusal?.key ?? "") && ++request.faults < MOST_FAULTS) return this.#socket.renew();
    this.#unanswered.delete(answers);
    request.settle(refusal);
  }

  /** @param {News} news */
  #onMessage(news) {
    // This browser has signed in or out, or changed its name, since the page was made.
    if (news.user !== undefined && news.user !== document.body.dataset.name) return location.reload();
    this.#onNews(news);
    if (this.#isUp) return;
    [this.#isUp, this.#pings] = [true, 0];
    this.#tell("");
    document.body.dataset.line = "up";
    this.#sendWaiting();
    this.#ping();
  }

  /** @param {number} code */
  #onLoss(code) {
    [this.#isUp, this.#changedAt] = [false, performance.now()];
    document.body.dataset.line = "down";
    if (code !== FULL && code !== DISMISSED) noteLossOfServer();
    for (const [id, request] of this.#unanswered) {
      if (request.sentAt !== undefined && !request.isRepeatable) {
        this.#unanswered.delete(id);
        request.settle({ key: "not-sent", sentence: say("not-sent") });
      }
      request.sentAt = undefined;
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
