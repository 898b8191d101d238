/** @import { Connection } from "../shared/live/connection.js" */
/** @import { ChatLine, ChatUpdate } from "./types.js" */
import { dateAndTime } from "../shared/dates.js";
import { notify } from "../shared/dialogs.js";
import { find } from "../shared/dom.js";
import { sendText } from "../shared/live/send-text.js";

/** A reader who is this near the end is following the chat. */
const NEAR_END_PX = 40;

/** The lobby's or a table's chat, which everyone there reads. */
export class Chat {
  #lines;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  /** @type {number[]} */
  #blocked = [];
  #hasLoaded = false;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#lines = find(document, ".chat .lines", HTMLElement);
    const input = document.querySelector(".say input");
    if (!(input instanceof HTMLInputElement)) return;
    input.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#lines.scrollTop = this.#lines.scrollHeight;
      sendText(connection, "say", input);
    });
  }

  /** @param {number} userId */
  hasBlocked(userId) {
    return this.#blocked.includes(userId);
  }

  /** @param {ChatUpdate} update */
  show({ ids, lines, blocked }) {
    this.#blocked = blocked ?? this.#blocked;
    const box = this.#lines;
    const isFollowing = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;
    const wanted = new Set(ids);
    for (const [id, element] of this.#shown) if (!wanted.has(id) && this.#shown.delete(id)) element.remove();
    for (const line of lines.filter(({ id }) => !this.#shown.has(id))) {
      const later = ids.slice(ids.indexOf(line.id)).find((id) => this.#shown.has(id));
      this.#shown.set(line.id, box.insertBefore(createLine(line), this.#shown.get(later ?? 0) ?? null));
    }
    if (isFollowing) box.scrollTop = box.scrollHeight;
    const latest = lines.at(-1);
    if (this.#hasLoaded && latest && latest.id === ids.at(-1)) this.#notice(latest);
    this.#hasLoaded = true;
  }

  /** @param {ChatLine} line */
  #notice({ id, author_id }) {
    const element = this.#shown.get(id);
    const isOwn = String(author_id) === document.body.dataset.userId;
    if (element && !isOwn && document.querySelector(`.seat [data-person="${author_id}"]`)) notify(element);
  }
}

/** @param {ChatLine} line */
function createLine({ author_id, author, text, created_at }) {
  const element = document.createElement("p");
  element.title = dateAndTime(created_at);
  const link = element.appendChild(document.createElement("a"));
  link.href = `/people/${author}?id=${author_id}`;
  link.dataset.person = String(author_id);
  link.dir = "auto";
  link.textContent = author;
  element.append(" ");
  element.appendChild(document.createElement("bdi")).textContent = text;
  return element;
}
