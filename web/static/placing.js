import { followTournament } from "./feeds.js";
import { showParts } from "./parts.js";

/** The server notes a rating within a second of the last game. */
const SETTLE_MS = 1500;

/**
 * Follows a version on the ladder, and shows its page anew when it has its first rating and when it rests.
 * @param {HTMLElement} root
 */
export function begin(root) {
  let isUnrated = root.dataset.round === "1";
  followTournament(`${root.dataset.placing}?brief=true`, ({ parts, round, is_finished }) => {
    showParts(root, parts);
    if (!is_finished && !(isUnrated && round > 1)) return;
    isUnrated = false;
    setTimeout(reloadUnlessTyping, SETTLE_MS);
  });
}

function reloadUnlessTyping() {
  if (!(document.activeElement instanceof HTMLInputElement)) location.reload();
}
