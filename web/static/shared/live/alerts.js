// Challenges, a person's own tables, unread messages and announcements, which every page shows.

/** @import { PageUpdate } from "./types.js" */
import { notify } from "../dialogs.js";
import { playSound } from "../sounds.js";
import { updateFragments } from "./fragments.js";
import { DISMISSED, FULL, Socket } from "./socket.js";

/** For a page that has no socket of its own. */
export function listenForAlerts() {
  const title = document.title;
  const socket = new Socket(
    `/live/calls?tab=${document.body.dataset.madeAt}`,
    (/** @type {PageUpdate} */ { parts }) => {
      updateFragmentsAndAlert(parts ?? {});
      const alert = firstAlert();
      document.title = unreadPrefix() + (alert ? `● ${alert} · ${title}` : title);
    },
    (code) => void ([DISMISSED, FULL].includes(code) && socket.close()),
  );
  addEventListener("pagehide", () => socket.close());
}

/**
 * Draws attention to an alert, an announcement or a private message that is new.
 * @param {Record<string, string>} parts
 */
export function updateFragmentsAndAlert(parts) {
  const urgent = () => [...document.querySelectorAll(".alert.urgent b, .announcement")];
  const known = urgent().map((element) => element.textContent);
  const lastUnread = () => Number(document.querySelector(".unread-count")?.getAttribute("data-last-id") ?? 0);
  const knownUnread = lastUnread();
  updateFragments(document, parts);
  const message = lastUnread() > knownUnread ? document.querySelector(".unread-news") : null;
  const fresh = urgent().find((element) => !known.includes(element.textContent)) ?? message;
  if (!fresh) return;
  playSound("alert");
  notify(fresh);
}

/** For the page's title. */
export function unreadPrefix() {
  const count = document.querySelector(".unread-count")?.textContent;
  return count ? `(${count}) ` : "";
}

/** What someone is waiting for the reader to see. */
export function firstAlert() {
  return document.querySelector(".alert.urgent b")?.textContent;
}

/** Saying no needs no new page, and must not take anyone away from a game. */
export function declineInPlace() {
  document.addEventListener("submit", (event) => {
    const [form, button] = [event.target, event.submitter];
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement) || !form.matches(".alert") || button.value === "sit") return;
    event.preventDefault();
    // If it fails, the alert stays on the page.
    fetch(form.action, { method: "POST", body: new URLSearchParams({ do: button.value }), redirect: "manual" }).catch(() => {});
  });
}
