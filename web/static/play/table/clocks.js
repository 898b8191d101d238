// The readings of clocks and countdowns.

import { findAll, setText } from "../../shared/dom.js";
import { isSurelyPast, siteTime } from "../../shared/live/site-time.js";

const TENTHS_BELOW_MS = 10_000;

/**
 * Writes what the table's templates leave blank.
 * @param {ParentNode} parent
 */
export function showClocks(parent) {
  const now = siteTime();
  for (const element of findAll(parent, "[data-until], [data-from], [data-fixed]", HTMLElement)) {
    const { until, from, fixed, low } = element.dataset;
    const millis = Math.max(0, until ? Number(until) - now : from ? now - Number(from) : Number(fixed));
    setText(element, reading(millis, low !== undefined && millis < TENTHS_BELOW_MS));
    element.classList.toggle("low", millis < Number(low));
    element.classList.toggle("spent", isSurelyPast(Number(until)));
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
