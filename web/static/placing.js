import { followTournament } from "./feeds.js";
import { showParts } from "./parts.js";

/** The server notes a rating within a second of the last game. */
const SETTLE_MS = 1500;

/**
 * Follows a new version's first games on its page, and shows the page anew when it has its rating.
 * @param {HTMLElement} root
 */
export function begin(root) {
  followTournament(root.dataset.placing ?? "", ({ parts, is_finished }) => {
    showParts(root, { progress: parts.progress ?? "" });
    if (is_finished) setTimeout(reloadUnlessTyping, SETTLE_MS);
  });
}

function reloadUnlessTyping() {
  if (!(document.activeElement instanceof HTMLInputElement)) location.reload();
}
