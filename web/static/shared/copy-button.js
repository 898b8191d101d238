import { find, setText } from "./dom.js";
import { say } from "./words.js";

const COPIED_MS = 2000;

/** @param {HTMLElement} root It has a field with a link, and a button that copies it. */
export function enableCopyButton(root) {
  const [field, button] = [find(root, "input", HTMLInputElement), find(root, ".copy", HTMLButtonElement)];
  const label = button.textContent ?? "";
  button.hidden = false;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", () => {
    field.select();
    // Plain HTTP has no navigator.clipboard.
    if (!document.execCommand("copy")) return;
    setText(button, say("copied"));
    setTimeout(() => setText(button, label), COPIED_MS);
  });
}
