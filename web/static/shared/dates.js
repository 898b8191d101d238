// Dates in the reader's zone.

import { setText } from "./dom.js";

// The browser's own regional form of the page's language, where it has one.
const language = document.documentElement.lang;
const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
const DATE_AND_TIME = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
const WITH_ZONE = new Intl.DateTimeFormat(locale, { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

/** @param {string} instant */
export function dateAndTime(instant) {
  return DATE_AND_TIME.format(new Date(instant));
}

/** @param {ParentNode} parent */
export function showDates(parent) {
  for (const time of parent.querySelectorAll("time")) {
    setText(time, (time.closest("[data-with-zone]") ? WITH_ZONE : DATE_AND_TIME).format(new Date(time.dateTime)));
  }
}
