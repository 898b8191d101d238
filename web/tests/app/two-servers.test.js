// Two servers on one database are one site, and outlive each other.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ARENA_BIN, Arena, seriousViolations, stones, submit, until } from "../shared/harness.js";
import { shiftSiteTime, timeUntilClockHas } from "../shared/site-time.js";
import { agreeOn, button, connected, guestInLobby, openTable, place, playOut, reads, say, seatPair, visit } from "../shared/tables.js";

/** Another server on the arena's Postgres. */
async function secondServer(t, arena) {
  const env = { ...process.env, DATABASE_URL: arena.databaseUrl, ARENA_CONFIG: join(arena.folder, "config") };
  const child = spawn(ARENA_BIN, ["serve", "--listen", "127.0.0.1:0", "--jobs", "0"], { cwd: arena.folder, env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  const [greeting] = await once(child.stdout, "data");
  return { child, port: Number(String(greeting).match(/127\.0\.0\.1:(\d+)/)[1]) };
}

/** Sends each new connection to the server that it is set to, as a load balancer would. */
async function balancer(t, server) {
  const route = { server };
  const listener = createServer((near) => {
    const far = connect(route.server.port, "127.0.0.1");
    for (const [from, to] of [[near, far], [far, near]]) from.on("error", () => to.destroy()).pipe(to);
  });
  t.after(() => listener.close());
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return Object.assign(route, { options: { baseURL: `http://arena.test:${listener.address().port}` } });
}

test("two servers", async (t) => {
  const first = await Arena.open(t);
  const token = await first.run("arena", ["admin", "token", "org", "--role", "organizer", "--data", "data"]);
  const second = await secondServer(t, first);
  const [adasRoute, bosRoute] = [await balancer(t, first), await balancer(t, second)];
  const [ada, bo] = [await guestInLobby(first, "Ada", adasRoute.options), await guestInLobby(first, "Bo", bosRoute.options)];

  await t.test("have one lobby, one chat and one list of tables", async () => {
    for (const page of [ada, bo]) await reads(page, ".online th.title", /Ada.*Bo/);
    assert.equal(await first.sql("SELECT count(DISTINCT server_id) FROM connections"), "2");
    await say(ada, "hello");
    await reads(bo, ".lines", "Ada hello");
    await say(bo, "hi");
    await reads(ada, ".lines", "Ada hello Bo hi");
    await openTable(ada, {});
    await reads(bo, "[data-part=tables]", /Ada/);
  });

  await t.test("show the games that the other plays, and those that are set aside", async () => {
    const file = "game = 'gomoku'\ngames = 200\npace = '300ms'\nbots = ['house/random', 'house/windows']";
    await writeFile(join(first.folder, "cup.toml"), file);
    await first.run("arena", ["tournament", "submit", "cup.toml"], token);
    await bo.goto("/tournaments/1");
    const board = bo.locator(".live-board[data-showing=live]").first();
    await board.waitFor();
    const before = (await stones(board)).join();
    await until(async () => (await stones(board)).join() !== before);

    await first.sql("UPDATE queue SET is_set_aside = true, leased_until = 'infinity', cause = 'a <b>cause</b>' WHERE number > 198");
    await reads(bo, ".set-aside", /^2 games kept failing.*nobody\.$/);
    const admin = await first.admin();
    await admin.goto("/tournaments/1");
    await submit(admin, admin.getByRole("link", { name: "See why, and try again" }));
    await reads(admin, "#set-aside li", /^Game 199, house\/\w+ against house\/\w+: a <b>cause<\/b> Game 200/);
    assert.deepEqual(await seriousViolations(admin), []);
    await submit(admin, button(admin, "Try them again"));
    await reads(bo, ".set-aside", "");
    await first.run("arena", ["tournament", "cancel", "1"], token);
    await admin.close();
  });

  const moves = [];
  const playBoth = async (...points) => {
    await playOut([ada, bo], points);
    moves.push(...points);
    await agreeOn([ada, bo], moves);
  };

  await t.test("a player whose server freezes for longer than their clock is not charged for it", async () => {
    await seatPair(ada, bo, { clock: "20+10" });
    await place(ada, "h8");
    await agreeOn([ada, bo], ["h8"]);
    second.child.kill("SIGSTOP");
    const standstill = "SELECT FROM site_clock, servers WHERE greatest(site_clock.beat_at, servers.beat_at) < now() - interval '2 s'";
    await until(async () => (await first.sql(`SELECT EXISTS (${standstill})`)) === "t");
    // For a moment, Bo has far less time than the freeze lasts.
    const skipped = await timeUntilClockHas(first, ada, 100);
    await shiftSiteTime(first, skipped);
    await sleep(1000);
    await shiftSiteTime(first, -skipped);
    await reads(bo, ".toast.connection", "Reconnecting…");
    bosRoute.server = first;
    second.child.kill("SIGKILL");
    await connected(bo);
    await place(bo, "h9");
    moves.push("h8", "h9");
    await playBoth("a1", "a2");
  });

  await t.test("a game outlives the server that it began on", async () => {
    const third = await secondServer(t, first);
    adasRoute.server = bosRoute.server = third;
    await first.stop("SIGKILL");
    try {
      await playBoth("b1", "b2", "c1", "c2", "d1", "d2");
      await place(ada, "e1");
      await reads(bo, ".result", /^Black wins/);
      await reads(await visit(bo, "/play"), ".lines", "Ada hello Bo hi");
    } finally {
      // It takes its Postgres over, and stops it at the end.
      await first.start();
    }
  });

  first.assertNoProblems();
});
