import { findAll } from "../shared/dom.js";
import { updateFragments } from "../shared/live/fragments.js";
import { followTournament } from "../shared/live/subscriptions.js";

/** The server notes a rating within a second of the last game. */
const SETTLE_MS = 1500;

/**
 * Follows a version on the ladder, and shows its page anew when it has its first rating and when it rests.
 * @param {HTMLElement} root
 */
function followLadder(root) {
  let isUnrated = root.dataset.round === "1";
  followTournament(`${root.dataset.ladderProgress}?brief=true`, ({ parts, round, is_finished }) => {
    updateFragments(root, parts);
    if (!is_finished && !(isUnrated && round > 1)) return;
    isUnrated = false;
    setTimeout(reloadUnlessTyping, SETTLE_MS);
  });
}

function reloadUnlessTyping() {
  if (!(document.activeElement instanceof HTMLInputElement)) location.reload();
}

findAll(document, "[data-ladder-progress]", HTMLElement).forEach(followLadder);
