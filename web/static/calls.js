// Challenges, a person's own tables, unread messages and announcements, which every page shows.

import { mention } from "./dialogs.js";
import { showParts } from "./parts.js";
import { DISMISSED, FULL, Socket } from "./socket.js";
import { play } from "./sounds.js";

/** For a page that has no socket of its own. */
export function listenForCalls() {
  const title = document.title;
  const socket = new Socket(
    `/live/calls?tab=${document.body.dataset.madeAt}`,
    (/** @type {import("./types.js").News} */ { parts }) => {
      showPartsAndCalls(parts ?? {});
      const call = firstCall();
      document.title = unreadPrefix() + (call ? `● ${call} · ${title}` : title);
    },
    (code) => void ([DISMISSED, FULL].includes(code) && socket.close()),
  );
  addEventListener("pagehide", () => socket.close());
}

/**
 * Draws attention to a call, an announcement or a private message that is new.
 * @param {Record<string, string>} parts
 */
export function showPartsAndCalls(parts) {
  const pressing = () => [...document.querySelectorAll(".call.urgent b, .announcement")];
  const known = pressing().map((element) => element.textContent);
  const lastUnread = () => Number(document.querySelector(".unread-count")?.getAttribute("data-last-id") ?? 0);
  const knownUnread = lastUnread();
  showParts(document, parts);
  const message = lastUnread() > knownUnread ? document.querySelector(".unread-news") : null;
  const fresh = pressing().find((element) => !known.includes(element.textContent)) ?? message;
  if (!fresh) return;
  play("call");
  mention(fresh);
}

/** For the page's title. */
export function unreadPrefix() {
  const count = document.querySelector(".unread-count")?.textContent;
  return count ? `(${count}) ` : "";
}

/** What someone is waiting for the reader to see. */
export function firstCall() {
  return document.querySelector(".call.urgent b")?.textContent;
}

/** Saying no needs no new page, and must not take anyone away from a game. */
export function answerCallsInPlace() {
  document.addEventListener("submit", (event) => {
    const [form, button] = [event.target, event.submitter];
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement) || !form.matches(".call") || button.value === "sit") return;
    event.preventDefault();
    // If it fails, the call stays on the page.
    fetch(form.action, { method: "POST", body: new URLSearchParams({ do: button.value }), redirect: "manual" }).catch(() => {});
  });
}
