/** @import { Line } from "./line.js" */
/** @import { ChatLine, ChatNews } from "./types.js" */
import { mention, showRefusal } from "./dialogs.js";
import { find, setText } from "./dom.js";
import { play } from "./sounds.js";
import { dateAndTime } from "./times.js";
import { say } from "./words.js";

/** A reader who is this near the end is following the talk. */
const NEAR_END_PX = 40;

export class Chat {
  #lines;
  #input;
  #recipientButton;
  /** @type {Map<number, HTMLElement>} */
  #shown = new Map();
  #recipient = "";
  #hasLoaded = false;

  /** @param {Line} line */
  constructor(line) {
    this.#lines = find(document, ".chat .lines", HTMLElement);
    this.#input = /** @type {HTMLInputElement | null} */ (document.querySelector(".say input"));
    this.#recipientButton = /** @type {HTMLButtonElement | null} */ (document.querySelector(".chat .recipient"));
    this.#recipientButton?.addEventListener("click", () => this.writeTo(""));
    this.#input?.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send(line);
    });
    const named = new URLSearchParams(location.search).get("to");
    if (named) this.writeTo(named);
  }

  /** @param {string} name Empty for everyone in the room. */
  writeTo(name) {
    this.#address(name);
    this.#input?.focus();
  }

  /** @param {string} name */
  #address(name) {
    this.#recipient = name;
    // So that a reload cannot turn a private talk public.
    history.replaceState(null, "", location.pathname + (name ? `?to=${encodeURIComponent(name)}` : ""));
    this.#input?.setAttribute("placeholder", say(name ? "writing-to" : "message-to-all", { name }));
    if (this.#recipientButton) this.#recipientButton.hidden = !name;
    setText(this.#recipientButton, say("writing-to", { name }));
  }

  /** @param {ChatNews} news */
  show({ ids, lines }) {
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
  #notice({ id, author, recipient }) {
    const element = this.#shown.get(id);
    if (!element || author === document.body.dataset.name) return;
    if (recipient || document.querySelector(`.seat [data-person="${author}"]`)) mention(element);
    if (!recipient) return;
    play("call");
    // Whoever answers means to do so privately.
    if (!this.#recipient && !this.#input?.value) this.#address(author);
  }

  /** @param {Line} line */
  async #send(line) {
    const input = this.#input;
    const text = input?.value.trim();
    if (!input || !text) return;
    input.value = "";
    this.#lines.scrollTop = this.#lines.scrollHeight;
    const refusal = await line.ask({ do: "say", text, to: this.#recipient || null });
    if (!refusal) return;
    input.value ||= text;
    showRefusal(refusal.sentence);
  }
}

/** @param {ChatLine} line */
function createLine({ author, recipient, text, created_at }) {
  const element = document.createElement("p");
  element.title = dateAndTime(created_at);
  // A private line names the other person, so that a click on it can answer.
  const isOwn = author === document.body.dataset.name;
  const name = recipient && isOwn ? recipient : author;
  const link = element.appendChild(document.createElement("a"));
  link.href = `/people/${name}`;
  link.dataset.person = name;
  link.dir = "auto";
  link.textContent = recipient ? say(isOwn ? "private-to" : "private-from", { name }) : name;
  element.classList.toggle("private", Boolean(recipient));
  element.append(" ");
  element.appendChild(document.createElement("bdi")).textContent = text;
  return element;
}
