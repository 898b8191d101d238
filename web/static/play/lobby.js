import { find, findAll } from "../shared/dom.js";
import { firstAlert } from "../shared/live/alerts.js";
import { joinRoom, setTitle } from "./room.js";

/** @param {HTMLElement} root */
function followLobby(root) {
  const heading = find(root, "h1", HTMLElement).textContent ?? "";
  joinRoom("/live/lobby", () => {
    const alert = firstAlert();
    setTitle(alert ?? heading, Boolean(alert));
    // Everyone is sent the same list, so only the page knows which tables are its reader's.
    for (const row of root.querySelectorAll(".tables tbody tr")) {
      row.classList.toggle("own", document.querySelector(`.alert[data-code="${row.getAttribute("data-key")}"]`) !== null);
    }
  });
}

findAll(document, "[data-lobby]", HTMLElement).forEach(followLobby);
