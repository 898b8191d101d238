import { find } from "./dom.js";
import { beginVisit, setTitle, urgentCalls } from "./visit.js";

/** @param {HTMLElement} root */
export function begin(root) {
  const heading = find(root, "h1", HTMLElement).textContent ?? "";
  const { chat } = beginVisit("/live/lobby", () => {
    const call = urgentCalls()[0]?.querySelector("b")?.textContent;
    setTitle(call ?? heading, Boolean(call));
    // Everyone is sent the same list, so only the page knows which tables are its reader's.
    for (const row of root.querySelectorAll(".tables tbody tr")) {
      row.classList.toggle("own", document.querySelector(`.call[data-code="${row.getAttribute("data-key")}"]`) !== null);
    }
  });
  if (root.dataset.recipient) chat.writeTo(root.dataset.recipient);
}
