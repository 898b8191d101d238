import { Replay } from "./replay.js";
import { Stage } from "./stage.js";

// The browser's own regional form of the page's language, where it has one.
const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

for (const root of document.querySelectorAll("[data-replay], [data-live-tournament]")) {
  if (root instanceof HTMLElement) new ("replay" in root.dataset ? Replay : Stage)(root);
}

// This page answers a form, and reloading it must not make another token or link.
if (document.querySelector(".secret")) history.replaceState(null, "", location.href);
