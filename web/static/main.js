import * as operatorsConsole from "./console.js";
import { isConfirmed } from "./dialogs.js";
import { clicked } from "./dom.js";
import * as lobby from "./lobby.js";
import { Replay } from "./replay.js";
import { Stage } from "./stage.js";
import * as table from "./table.js";
import { showDates } from "./times.js";

/** What a key reports while an input method has it. */
const COMPOSING_KEY_CODE = 229;

/** @type {Record<string, (root: HTMLElement) => unknown>} */
const SCRIPTS = {
  "[data-replay]": (root) => new Replay(root),
  "[data-live-tournament]": (root) => new Stage(root),
  "[data-lobby]": lobby.begin,
  "[data-table]": table.begin,
  "[data-console]": operatorsConsole.begin,
};

showDates(document);
for (const [selector, begin] of Object.entries(SCRIPTS)) {
  for (const root of document.querySelectorAll(selector)) if (root instanceof HTMLElement) begin(root);
}

// The Enter that picks a word must not send the form. Safari tells of it only by the code.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === COMPOSING_KEY_CODE)) event.preventDefault();
});

document.addEventListener("click", async (event) => {
  const button = clicked(event, "[data-confirm]");
  if (!(button instanceof HTMLButtonElement) || !button.form?.reportValidity()) return;
  event.preventDefault();
  if (await isConfirmed(button.dataset.confirm ?? "", button.textContent ?? "")) button.form?.requestSubmit(button);
});

// This page answers a form, and reloading it must not do the same again.
if (document.querySelector(".secret, [data-answers-form], [data-table]")) history.replaceState(null, "", location.href);
