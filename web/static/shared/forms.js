// What every form needs.

import { isConfirmed } from "./dialogs.js";
import { clicked } from "./dom.js";

/** What a key reports while an input method has it. */
const COMPOSING_KEY_CODE = 229;

export function enhanceForms() {
  // The Enter that picks a word must not send the form. Safari tells of it only by the code.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === COMPOSING_KEY_CODE)) event.preventDefault();
  });

  document.addEventListener("click", async (event) => {
    const button = clicked(event, "form[method=post] button");
    if (!(button instanceof HTMLButtonElement)) return;
    // A double click would open two tables.
    if (event.detail > 1) return event.preventDefault();
    if (!button.dataset.confirm || !button.form?.reportValidity()) return;
    event.preventDefault();
    const { form } = button;
    if (!(await isConfirmed(button.dataset.confirm, button.textContent ?? ""))) return;
    // A live list may have dropped its row meanwhile, and a form outside the page is not sent.
    if (!form.isConnected) document.body.append(Object.assign(form, { hidden: true }));
    form.requestSubmit(button);
  });

  // A form whose answer takes seconds says so on its button.
  document.addEventListener("submit", ({ target, submitter }) => {
    if (!(target instanceof HTMLFormElement) || !target.dataset.busy || !submitter) return;
    const label = submitter.textContent;
    submitter.textContent = target.dataset.busy;
    addEventListener("pageshow", () => (submitter.textContent = label), { once: true });
  });

  // This page answers a form, and reloading it must not do the same again.
  if (document.querySelector(".secret, [data-answers-form], [data-table]")) history.replaceState(null, "", location.href);
}
