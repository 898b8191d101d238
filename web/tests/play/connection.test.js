// What a bad network, a wrong clock, a second tab and a restart must not cost.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Arena, submit, until } from "../shared/harness.js";
import { clockEnd, pageTime, skipPageTime, skipSiteTime } from "../shared/site-time.js";
import { agreeOn, button, click, connected, guest, openTable, place, playOut, reads, seatPair, visit } from "../shared/tables.js";

/** Stands between a page and the server. `cutOn` may pick a message at which the socket breaks instead. */
async function flakyNetwork(page) {
  const network = { cutOn: () => false, isDown: false, isMute: false, cuts: 0 };
  await page.routeWebSocket(/live/, (near) => {
    if (network.isDown) return near.close();
    const far = near.connectToServer();
    network.isMute = false;
    network.cut = () => {
      [network.cutOn, network.cuts] = [() => false, network.cuts + 1];
      for (const end of [near, far]) end.close();
    };
    const relay = (to) => (text) => network.isMute || (network.cutOn(JSON.parse(text)) ? network.cut() : to.send(text));
    near.onMessage(relay(far));
    far.onMessage(relay(near));
  });
  return network;
}

async function timekeeping(page) {
  return { until: await clockEnd(page), ...(await pageTime(page)) };
}

test("connections", async (t) => {
  const arena = await Arena.open(t);
  const admin = await arena.admin();
  const [ada, bo] = [await guest(arena, "Ada"), await guest(arena, "Bo")];
  const network = await flakyNetwork(ada);
  const path = await seatPair(ada, bo, { clock: "20+10" });
  const moves = [];
  const playBoth = async (...points) => {
    await playOut([ada, bo], points);
    moves.push(...points);
    await agreeOn([ada, bo], moves);
    await reads(ada, ".headline", "Your turn");
  };

  await t.test("a spectator with a wrong system clock joins mid-move, and sees the players' clocks", async () => {
    await playBoth("h8", "h9");
    await skipSiteTime(arena, 3000, [ada]);
    await reads(ada, ".seat.near .used", /^(?!0:0[0-2])\d/);
    const late = await arena.visitor();
    await late.addInitScript(() => {
      const RealDate = Date;
      window.Date = class extends RealDate {
        constructor(...parts) {
          super(...(parts.length ? parts : [RealDate.now() - 9e7]));
        }
        static now = () => RealDate.now() - 9e7;
      };
    });
    await visit(late, path);
    await agreeOn([ada, late], moves);
    // Each ping narrows it, so a busy machine only takes longer.
    await until(async () => {
      const [player, spectator] = [await timekeeping(ada), await timekeeping(late)];
      assert.equal(spectator.until, player.until);
      return Math.abs(spectator.now - spectator.real - (player.now - player.real)) < 100;
    });
    await until(async () => (await late.locator(".clock, .used").allInnerTexts()).join() === (await ada.locator(".clock, .used").allInnerTexts()).join());
    await late.close();
  });

  await t.test("a move lands once, wherever the socket is cut", async () => {
    network.cutOn = (message) => message.do === "move";
    await playBoth("a1", "a2");
    let isSent = false;
    network.cutOn = (message) => (message.do === "move" ? !(isSent = true) : isSent && !message.do);
    await playBoth("c1", "c2");
    network.cutOn = (message) => message.position?.step >= 7;
    await playBoth("e1", "e2");
    assert.equal(network.cuts, 3);

    network.isMute = true;
    await place(ada, "g1");
    // It gives up on a silent socket after four seconds.
    await skipPageTime(ada, 4000);
    await place(bo, "g2");
    moves.push("g1", "g2");
    await agreeOn([ada, bo], moves);
    await reads(ada, ".headline", "Your turn");
    assert.equal(await ada.locator(".toast.refused").innerText(), "");
  });

  await t.test("a move that is made with no connection shows at once, and lands later", async () => {
    network.isDown = true;
    network.cut();
    await reads(ada, ".toast.connection", "Reconnecting…");
    await reads(bo, ".news", /^Ada has lost the connection\. Claim the win [12]:\d\d$/);
    await bo.getByRole("button", { name: "Claim the win" }).click();
    await reads(bo, ".toast.refused", "Your opponent still has time to come back.");
    await place(ada, "i1");
    await agreeOn([ada], [...moves, "i1"]);
    await agreeOn([bo], moves);
    network.isDown = false;
    await place(bo, "i2");
    moves.push("i1", "i2");
    await agreeOn([ada, bo], moves);
    await reads(bo, ".news", "");
  });

  await t.test("the seat follows the newest tab, and a reload loses nothing", async () => {
    const second = await visit(await bo.context().newPage(), path);
    await reads(bo, ".headline", "Your seat has moved to a newer tab");
    await place(ada, "k1");
    await reads(second, ".headline", "Your turn");
    await click(bo, "k2");
    await reads(bo, ".toast.refused", "Your seat has moved to a newer tab.");
    await place(second, "k2");
    moves.push("k1", "k2");
    await submit(bo, bo.getByRole("link", { name: "Play here" }));
    await reads(second, ".headline", "Your seat has moved to a newer tab");
    await second.close();
    await ada.reload();
    await playBoth("m1", "m2");
  });

  await t.test("walking away asks first, and other pages lead back", async () => {
    await bo.getByRole("link", { name: "Bots" }).click();
    await submit(bo, button(bo, "Leave the page"));
    await reads(bo, ".alert b", "Your game against Ada is in play");
    await place(ada, "o1");
    await reads(bo, ".alert b", "Your turn against Ada");
    await submit(bo, bo.getByRole("link", { name: "Go to the table" }));
    await place(bo, "o2");
    moves.push("o1", "o2");
    await agreeOn([ada, bo], moves);
  });

  for (const [signal, points] of [["SIGTERM", ["a5", "a6"]], ["SIGKILL", ["c5", "c6"]]]) {
    await t.test(`after ${signal}, the game goes on, and the downtime is charged to nobody`, async () => {
      const before = await timekeeping(ada);
      await arena.stop(signal);
      const stoppedAt = Date.now();
      for (const page of [ada, bo]) await reads(page, ".toast.connection", "Reconnecting…");
      const shown = await ada.locator(".clock").allInnerTexts();
      // Longer than the two seconds that every restart gives back.
      await sleep(3000);
      assert.deepEqual(await ada.locator(".clock").allInnerTexts(), shown, "the shown clocks stand too");
      assert.ok(await ada.locator(".clocks-unknown").isVisible());
      const downtime = Date.now() - stoppedAt;
      await arena.start();
      for (const page of [ada, bo]) await connected(page);
      await until(async () => {
        const after = await timekeeping(ada);
        assert.equal(after.until, before.until);
        return after.now - before.now < after.real - before.real - downtime;
      });
      await playBoth(...points);
    });
  }

  await t.test("after the grace period, the win can be claimed; a waiting table outlasts it", async () => {
    await admin.goto("/admin");
    await admin.getByLabel("Grace period").fill("50");
    await submit(admin, button(admin, "Save"));
    const phone = await guest(arena, "Cy");
    const waiting = await openTable(phone, {});
    await phone.goto("about:blank");

    // Spares the ten seconds until the killed server, which still lists Ada, is taken for dead.
    await arena.sql("DELETE FROM servers WHERE started_at < (SELECT max(started_at) FROM servers)");
    await ada.goto("about:blank");
    await reads(bo, ".news button", /^Claim the win 0:\d\d$/);
    const opensAt = Number(await bo.locator(".wait").getAttribute("data-until"));
    await skipSiteTime(arena, opensAt - 3000 - Number(await arena.sql("SELECT site_now()")), [bo]);
    // The page's estimate runs ahead of site time, as it does while a silent server makes that stand still.
    await skipPageTime(bo, 3000);
    await reads(bo, ".news button", "Claim the win");
    await button(bo, "Claim the win").click();
    await reads(bo, ".result", /^White wins: \w+ left/);

    await bo.goto(waiting);
    await submit(bo, button(bo, "Take the seat"));
    await button(bo, "Ready").click();
    await reads(bo, ".seat.far .name", "Cy 1500? away");
    await phone.goto(waiting);
    await button(phone, "Ready").click();
    await bo.locator(".to-move").waitFor({ state: "attached" });
  });

  arena.assertNoProblems();
});
