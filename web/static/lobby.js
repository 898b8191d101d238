import { firstCall } from "./calls.js";
import { find } from "./dom.js";
import { beginVisit, setTitle } from "./visit.js";

/** @param {HTMLElement} root */
export function begin(root) {
  const heading = find(root, "h1", HTMLElement).textContent ?? "";
  beginVisit("/live/lobby", () => {
    const call = firstCall();
    setTitle(call ?? heading, Boolean(call));
    // Everyone is sent the same list, so only the page knows which tables are its reader's.
    for (const row of root.querySelectorAll(".tables tbody tr")) {
      row.classList.toggle("own", document.querySelector(`.call[data-code="${row.getAttribute("data-key")}"]`) !== null);
    }
  });
}
