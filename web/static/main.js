import { Replay } from "./replay.js";
import { Stage } from "./stage.js";

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

for (const root of document.querySelectorAll("[data-replay], [data-live-tournament]")) {
  if (root instanceof HTMLElement) new ("replay" in root.dataset ? Replay : Stage)(root);
}

// This page answers a form, and reloading it must not make another token.
if (document.querySelector(".token")) history.replaceState(null, "", location.href);
