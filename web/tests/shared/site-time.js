// Reading and moving the time that people's clocks run on, so that no test waits for a clock or races one.

import { until } from "./harness.js";

/** The site time that the page believes, and the real time at that moment. */
export function pageTime(page) {
  return page.evaluate(async () => {
    const { siteTime } = await import(new URL("shared/live/site-time.js", document.querySelector("script[src$='/main.js']").src));
    return { now: siteTime(), real: performance.timeOrigin + performance.now() };
  });
}

/** The site time at which the running clock ends. */
export async function clockEnd(page) {
  return Number(await page.locator(".clock[data-until]").getAttribute("data-until"));
}

/** Returns the new site time. A page learns of it from its next round trip. */
export async function shiftSiteTime(arena, millis) {
  return Number(await arena.sql(`UPDATE site_clock SET downtime_ms = downtime_ms - (${millis})`, "SELECT site_now()"));
}

/** Moves site time on, and waits until these pages know. */
export async function skipSiteTime(arena, millis, pages) {
  const time = await shiftSiteTime(arena, millis);
  for (const page of pages) {
    // A page that hears that the network is back asks for the time at once.
    await until(async () => (await page.evaluate(() => dispatchEvent(new Event("online"))), (await pageTime(page)).now >= time));
  }
}

/** How much site time must pass for the running clock to have this much left. */
export async function timeUntilClockHas(arena, page, millis) {
  return (await clockEnd(page)) - millis - Number(await arena.sql("SELECT site_now()"));
}

/** The page believes that this much more time has passed. */
export function skipPageTime(page, millis) {
  return page.evaluate((millis) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + millis;
  }, millis);
}
