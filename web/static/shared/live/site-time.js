// The server's time for people's clocks. The system clock may be wrong, and is never read.

/** Site time is `performance.now()` plus something between these. */
let least = 0;
let most = 0;
let isKnown = false;
/** Where it stands until the server is heard to keep time again. @type {number | undefined} */
let held;
let last = { time: NaN, answeredAt: 0 };
/** If the server tells the same time again after this long, it has lost its database. */
const STANDSTILL_MS = 100;
/** Between two heartbeats a server counts on by itself, also while site time stands still. */
const HEARTBEAT_MS = 500;

export function siteTime() {
  return held ?? performance.now() + (least + most) / 2;
}

/**
 * Whether the server has said that this time is past. `siteTime()` is no proof, since it runs on through a
 * standstill until the next round trip.
 * @param {number} time
 */
export function isSurelyPast(time) {
  return last.time - HEARTBEAT_MS >= time;
}

/** No clock runs while the server is down. One does while only this device is cut off. */
export function noteLossOfServer() {
  held = navigator.onLine ? siteTime() : undefined;
}

/**
 * The server read `time` at some moment between the other two, which are from `performance.now()`.
 * @param {number} time
 * @param {number} askedAt
 * @param {number} answeredAt
 */
export function noteSiteTime(time, askedAt, answeredAt) {
  const [low, high] = [time - answeredAt, time - askedAt];
  // They disagree after the site has been down, or this device asleep.
  const agrees = isKnown && low <= most && high >= least;
  [least, most] = agrees ? [Math.max(least, low), Math.min(most, high)] : [low, high];
  isKnown = true;
  held = time === last.time && askedAt - last.answeredAt > STANDSTILL_MS ? time : undefined;
  if (time !== last.time) last = { time, answeredAt };
}
