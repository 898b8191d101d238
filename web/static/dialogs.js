// Telling of a refusal, and asking before something that cannot be undone.

import { find, setText } from "./dom.js";

const TOAST_MS = 4000;
/** @type {number | undefined} */
let toastTimer;

/** @param {string} sentence An empty one takes the last away. */
export function showRefusal(sentence) {
  const toast = find(document, ".toast.refusal", HTMLElement);
  toast.textContent = sentence;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(toast, ""), TOAST_MS);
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
