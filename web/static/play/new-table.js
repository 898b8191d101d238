import { findAll } from "../shared/dom.js";

/**
 * Has each game's tab carry what is chosen in the form.
 * @param {HTMLFormElement} form
 */
function carryChoices(form) {
  const carry = () => {
    for (const tab of findAll(form, ".tabs a", HTMLAnchorElement)) {
      const query = new URLSearchParams(tab.search);
      for (const [name, value] of new FormData(form)) if (name !== "game") query.set(name, String(value));
      tab.search = query.toString();
    }
  };
  form.addEventListener("input", carry);
  // The browser may have put back earlier choices.
  addEventListener("pageshow", carry);
}

findAll(document, "[data-new-table]", HTMLFormElement).forEach(carryChoices);
