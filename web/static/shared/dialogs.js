// Telling of refusals and news, and asking before something that cannot be undone.

import { find, setText } from "./dom.js";

const TOAST_MS = 4000;
/** @type {Map<HTMLElement, number>} */
const timers = new Map();

/** @param {string} sentence An empty one takes the last away. */
export function showRefusal(sentence) {
  toast(".refused", sentence);
}

/**
 * Tells of something new. If it is an element, that is done only where it is out of view, and a click leads to it.
 * @param {Element | string} news
 */
export function notify(news) {
  const element = typeof news === "string" ? undefined : news;
  const box = element?.getBoundingClientRect();
  if (box && box.top >= 0 && box.bottom <= innerHeight) return;
  toast(".mention", element?.textContent ?? String(news)).onclick = () => element?.scrollIntoView({ block: "center" });
}

/**
 * @param {string} kind
 * @param {string} text
 */
function toast(kind, text) {
  const element = find(document, `.toast${kind}`, HTMLElement);
  element.textContent = text;
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => setText(element, ""), TOAST_MS));
  return element;
}

/**
 * @param {string} question
 * @param {string} yes The label of the button that agrees.
 * @returns {Promise<boolean>}
 */
export function isConfirmed(question, yes) {
  const dialog = find(document, "dialog.confirm", HTMLDialogElement);
  setText(dialog.querySelector("p"), question);
  setText(dialog.querySelector("[value=yes]"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}
