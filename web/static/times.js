// Dates in the reader's zone, and the readings of clocks and countdowns.

import { setText } from "./dom.js";
import { siteTime } from "./site-time.js";

const TENTHS_BELOW_MS = 10_000;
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

/**
 * Writes what templates/table-parts.html leaves blank.
 * @param {ParentNode} parent
 */
export function showReadings(parent) {
  const now = siteTime();
  for (const element of parent.querySelectorAll("[data-until], [data-from], [data-fixed]")) {
    if (!(element instanceof HTMLElement)) continue;
    const { until, from, fixed, low } = element.dataset;
    const millis = Math.max(0, until ? Number(until) - now : from ? now - Number(from) : Number(fixed));
    setText(element, reading(millis, low !== undefined && millis < TENTHS_BELOW_MS));
    element.classList.toggle("low", millis < Number(low));
    element.classList.toggle("spent", millis === 0);
  }
}

/**
 * @param {number} millis
 * @param {boolean} withTenths
 */
function reading(millis, withTenths) {
  const seconds = Math.floor(millis / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const twoDigits = (/** @type {number} */ number) => String(number).padStart(2, "0");
  const whole = `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
  return withTenths ? `${whole}.${Math.floor(millis / 100) % 10}` : whole;
}
