// The pages that a local command serves with `--watch`.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, seriousViolations, stones, submit, texts, until } from "../shared/harness.js";
import { copies, toml } from "../shared/tournaments.js";

test("a match on this machine is watched in the site's viewer, with no database", async (t) => {
  const arena = await Arena.watching(t, ["match", "house/windows", "house/random", "--game", "gomoku", "--games", "4", "--seed", "1", "--json"]);
  const page = await arena.visitor();
  await page.goto("/");
  await page.locator(".progress", { hasText: "4 of 4 games" }).waitFor();
  assert.deepEqual(await page.locator(".standings tbody th").allInnerTexts(), ["house/windows", "house/random"]);
  assert.deepEqual(await seriousViolations(page), []);
  await submit(page, page.locator(".cross td a").first());
  await submit(page, page.locator(".games td:nth-child(3) a").last());
  await until(() => arena.printed.endsWith("\n"));
  const { moves } = JSON.parse(arena.printed).games[0];
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await stones(page), moves.slice(0, -1).map((point, ply) => `${point}:${ply % 2 ? "white" : "black"}`).sort());
  const rebound = await new Promise((resolve) => get(`${arena.url}/games/1`, { headers: { host: "elsewhere.test" } }, resolve));
  assert.equal(rebound.resume().statusCode, 403);
  arena.assertNoProblems();
});

test("a slow game on this machine is seen as it is played, with its log", async (t) => {
  const engine = `sh -c 'n=0; while read -r line; do case $line in START* | ABOUT*) echo OK ;; BEGIN* | TURN*)
    until [ -e go-$n ]; do sleep 0.05; done; echo "MESSAGE stone $n"; echo $n,0; n=$((n + 1)) ;; esac; done'`.replace("\n", " ");
  const flags = ["--game", "gomoku", "--games", "1", "--openings", "none", "--seed", "1", "--move-time", "10m", "--startup-time", "10m"];
  const arena = await Arena.watching(t, ["match", `exec:${engine}`, "house/random", "--a", "name=Slow", ...flags]);
  const page = await arena.visitor();
  await until(async () => (await page.goto("/games/1")).ok());
  for (let stone = 0; stone < 4; stone++) {
    await writeFile(join(arena.folder, `go-${stone}`), "");
    await until(async () => (await stones(page)).length === 2 * stone + 2);
  }
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".move-log").innerText(), "MESSAGE stone 3\n");
  await Promise.all([page.waitForURL("/games/1?move=7"), writeFile(join(arena.folder, "go-4"), "")]);
  arena.assertNoProblems();
});

test("a local knockout of 130 bots is read a page at a time, and a search finds a bot in it", async (t) => {
  const file = toml({ format: "knockout", games: 2, bots: copies("house/random", 130) });
  const arena = await Arena.watching(t, ["tournament", "run", "cup.toml"], { "cup.toml": file });
  const page = await arena.visitor();
  await page.goto("/?page=2");
  await page.locator(".progress", { hasText: "Finished" }).waitFor();
  assert.match(await page.locator("#standings .pager").innerText(), /21–40 of 130/);
  assert.deepEqual(await texts(page, ".bracket h3"), ["Round 4", "Round 5", "Quarter-finals", "Semi-finals", "Final"]);
  await page.getByLabel("Find a bot").fill("RANDOM#129");
  await submit(page, page.getByRole("button", { name: "Find" }));
  assert.deepEqual(await texts(page, ".standings [aria-current] th"), ["house/random#129"]);
  assert.match(await page.locator(".bracket [aria-current]").first().innerText(), /house\/random#129/);
  assert.deepEqual(await seriousViolations(page), []);
  arena.assertNoProblems();
});
