// Touch, keys, sound, screen readers, and how the pages for people fit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, seriousViolations, stones, until } from "../shared/harness.js";
import { skipSiteTime, timeUntilClockHas } from "../shared/site-time.js";
import { agreeOn, button, confirm, connected, guest, guestInLobby, openTable, place, playOut, reads, say, seatPair, spot, visit } from "../shared/tables.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const LONG_NAME = "W".repeat(32);

test("input and layout", async (t) => {
  const arena = await Arena.open(t);
  const admin = await arena.admin();
  const [phone, desk] = [await guest(arena, LONG_NAME, PHONE), await guest(arena, "Bo", { hasSound: true })];
  await desk.addInitScript(() => {
    window.pitches = [];
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (value, time) {
      if (value > 1) window.pitches.push(value);
      return setValueAtTime.call(this, value, time);
    };
  });
  const hears = async (...pitches) => {
    await until(() => desk.evaluate((pitches) => window.pitches.join().endsWith(pitches.join()), pitches));
    await desk.evaluate(() => (window.pitches = []));
  };
  // A sound that is due while the device starts is dropped.
  const awaitAudio = async () => {
    await desk.keyboard.press("Shift");
    await until(() => desk.evaluate(() => window.audio.state === "running"));
  };
  const tap = async (point) => phone.touchscreen.tap(...(await spot(phone, point)));
  const path = await seatPair(phone, desk, { size: 19, rated: true, clock: "custom", minutes: "90" });

  await t.test("on 19×19, a tap only aims, and a second one places", async () => {
    await reads(phone, ".headline", "Your turn");
    await awaitAudio();
    await tap("j10");
    await tap("k10");
    await phone.locator(".ghost[data-point=k10]").waitFor();
    assert.deepEqual(await stones(phone), []);
    await tap("k10");
    await agreeOn([phone, desk], ["k10"]);
    await hears(1100);
    await reads(desk, ".spoken", "Black k10.");
  });

  await t.test("the keys play, and each point is spoken", async () => {
    await desk.keyboard.press("ArrowUp");
    await reads(desk, ".spoken", "k10, Black");
    for (const key of ["ArrowUp", "ArrowLeft"]) await desk.keyboard.press(key);
    await reads(desk, ".spoken", "j9, empty");
    await desk.keyboard.press("Enter");
    await reads(phone, ".headline", "Your turn");
    await tap("a19");
    await button(phone, "Place at a19").tap();
    await reads(desk, ".headline", "Your turn");
    for (const typed of ["z99", " Ｓ１ "]) {
      await desk.getByLabel("Type a move").fill(typed);
      await desk.keyboard.press("Enter");
      if (typed === "z99") await reads(desk, ".toast.refused", /^“z99” is not a point/);
    }
    await agreeOn([phone, desk], ["k10", "j9", "a19", "s1"]);
  });

  await t.test("the board, both clocks and the headline are in view on phones and tablets, either way up", async () => {
    for (const [width, height, least] of [[360, 640, 320], [667, 375, 350], [844, 390, 365], [768, 1024, 650], [1024, 768, 500]]) {
      await phone.setViewportSize({ width, height });
      await visit(phone, path);
      const boxes = await phone.locator(".board, .clock, .headline").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
      assert.ok(boxes.every((box) => box.top >= 0 && box.bottom <= height && box.right <= width), `${width}×${height}`);
      assert.ok(boxes[1].width >= least, `${width}×${height}: ${boxes[1].width}`);
    }
    await phone.setViewportSize(PHONE.viewport);
    await say(desk, "Hello");
    await reads(phone, ".toast.mention", "Bo Hello");
  });

  await t.test("the Place bar leaves one's own clock in view", async () => {
    await tap("c3");
    for (const [width, height] of [[320, 568], [360, 640], [412, 915], [568, 320], [844, 390]]) {
      await phone.setViewportSize({ width, height });
      const [bar, clock] = [await phone.locator(".touch-confirm").boundingBox(), await phone.locator(".clock.own").boundingBox()];
      const ends = await phone.locator(".touch-confirm button").evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
      const isApart = Math.max(bar.x + bar.width, ...ends) <= clock.x || bar.y >= clock.y + clock.height || bar.y + bar.height <= clock.y;
      assert.ok(isApart, `${width}×${height}: ${JSON.stringify([bar, clock])}`);
    }
    await phone.setViewportSize(PHONE.viewport);
    await phone.locator("[data-touch=cancel]").tap();
  });

  await t.test("earlier positions can be looked at, but not played in", async () => {
    await desk.locator(".moves a").first().click();
    await desk.keyboard.press("ArrowRight");
    assert.deepEqual(await stones(desk), ["j9:white", "k10:black"]);
    await button(desk, "Back to the present position").click();
    assert.equal((await stones(desk)).length, 4);
  });

  await t.test("every page for people fits a phone and passes axe, light and dark, in both languages", async () => {
    await say(desk, "W".repeat(300));
    await button(phone, "Undo").tap();
    await confirm(desk, "Resign");
    await hears(784, 659, 523);
    for (const page of [phone, desk]) await button(page, "Rematch").click();
    await place(desk, "j10");
    await confirm(desk, "Draw");
    await reads(phone, ".request p", "Bo offers a draw.");
    const host = await guestInLobby(arena, "Cy");
    await say(host, "W".repeat(300));
    const waiting = await openTable(host, { game: "othello", colors: "nigiri" });
    const game = await openTable(await host.context().newPage(), { with: "bot", opponent: "house/edges", game: "othello", clock: "20+10", public: true });
    await openTable(await host.context().newPage(), { with: "person", opponent: "root" });

    const check = async (page, where) => {
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360), `${where} is too wide`);
      assert.deepEqual(await seriousViolations(page), [], where);
    };
    await check(phone, "a player's table");
    const forms = ["anyone", "bot", "one-screen", "person&opponent=Bo&clock=custom"].map((way) => `/tables/new?with=${way}`);
    const paths = ["/play", "/tables", ...forms, path, waiting, game, "/people", `/people/${LONG_NAME}`, "/games?person=Bo", "/games/1", "/admin", "/admin/log"];
    for (const [colorScheme, locale] of [["light", "en"], ["dark", "zh-CN"]]) {
      const page = await arena.visitor({ ...PHONE, colorScheme, locale, storageState: await admin.context().storageState() });
      for (const path of paths) {
        assert.equal((await page.goto(path)).status(), 200, path);
        if (await page.locator(".chat").count()) await connected(page);
        await check(page, path);
        if (locale !== "en") assert.doesNotMatch(await page.locator("body").innerText(), /(?<!-)\b(the|of|in|to|games?|moves?|wins)\b/i, path);
      }
      await page.context().addCookies(await host.context().cookies());
      await page.goto("/account");
      await check(page, "a guest's account");
      await page.close();
    }
    await host.context().close();
  });

  await t.test("on a phone, Swap2's choice leaves the chooser's clock in view", async () => {
    await phone.setViewportSize({ width: 375, height: 700 });
    await seatPair(desk, phone, { swap2: true });
    await playOut([desk], ["h8", "h9", "a1"]);
    await button(phone, "Place two more").waitFor();
    const [clock, request] = [await phone.locator(".clock.own").boundingBox(), await phone.locator(".request").boundingBox()];
    assert.ok(clock.y >= 0 && clock.y + clock.height <= request.y, `${clock.y} against ${request.y}`);
  });

  await t.test("an undo and low time have their sounds, and mute outlasts the page", async () => {
    await openTable(desk, { with: "one-screen", clock: "custom", minutes: "8" });
    await awaitAudio();
    await skipSiteTime(arena, await timeUntilClockHas(arena, desk, 59_000), [desk]);
    await until(() => desk.evaluate(() => window.pitches.includes(1320)));
    await openTable(desk, { with: "one-screen" });
    await awaitAudio();
    await place(desk, "h8");
    await reads(desk, ".headline", "White to play");
    await button(desk, "Undo").click();
    await hears(620);
    await reads(desk, ".spoken", "Taken back: h8.");
    await button(desk, "Sound").click();
    await openTable(desk, { with: "one-screen" });
    assert.equal(await button(desk, "Sound").getAttribute("aria-pressed"), "false");
    await place(desk, "h8");
    await reads(desk, ".headline", "White to play");
    assert.deepEqual(await desk.evaluate(() => window.pitches), []);
  });

  await t.test("a double click counts once", async () => {
    await openTable(desk, {});
    await button(desk, "Ready").dblclick({ delay: 100 });
    await button(desk, "Stand up").click({ trial: true });
    await reads(desk, ".seat.near .badge", "ready");
  });

  await t.test("the link is copied over plain HTTP", async () => {
    await openTable(desk, {});
    assert.equal(await desk.evaluate(() => isSecureContext), false);
    await button(desk, "Copy the link").click();
    await desk.getByLabel("Message").focus();
    await desk.keyboard.press("Control+V");
    assert.equal(await desk.getByLabel("Message").inputValue(), desk.url());
  });

  arena.assertNoProblems();
});
