// The server's time for people's clocks. The system clock may be wrong, and is never read.

/** Site time is `performance.now()` plus something between these. */
let least = 0;
let most = 0;
let isKnown = false;

export function siteTime() {
  return performance.now() + (least + most) / 2;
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
}
