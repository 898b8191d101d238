// Challenges, a person's own tables and announcements, which every page shows.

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
      document.title = call ? `● ${call} · ${title}` : title;
    },
    (code) => void ([DISMISSED, FULL].includes(code) && socket.close()),
  );
  addEventListener("pagehide", () => socket.close());
}

/**
 * Draws attention to a call or an announcement that is new.
 * @param {Record<string, string>} parts
 */
export function showPartsAndCalls(parts) {
  const pressing = () => [...document.querySelectorAll(".call.urgent b, .announcement")];
  const known = pressing().map((element) => element.textContent);
  showParts(document, parts);
  const fresh = pressing().find((element) => !known.includes(element.textContent));
  if (!fresh) return;
  play("call");
  mention(fresh);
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
