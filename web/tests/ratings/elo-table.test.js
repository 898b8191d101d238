import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, ROOT, follow, phoneCheck, submit, texts } from "../shared/harness.js";
import { organizer } from "../shared/tournaments.js";

test("an Elo table is filtered, sorted, anchored and downloaded without scripts", async (t) => {
  const arena = await Arena.open(t);
  const { command, create } = await organizer(arena);
  const [plain, assertFitsPhone] = [await arena.visitor({ javaScriptEnabled: false }), await phoneCheck(arena)];
  const push = (name, module) => command("bot", "push", join(ROOT, `bots/wasm/${module}.wasm`), "--name", name, "--game", "othello");
  for (const [name, module] of [["a", "edges"], ["a", "random"], ["b", "random"]]) await push(name, module);
  for (const bots of [["olga/a@1", "olga/a@2", "olga/b"], ["house/edges", "house/random"]]) {
    const { path, warnings } = await create({ "move-time": "21ms", games: 8, bots }, "--wait");
    await plain.goto(path);
    assert.equal(/the same module/.test(warnings.join()), bots.length === 3);
    assert.doesNotMatch(await plain.locator("main").innerText(), /the same module/, "only the organizer is told");
  }
  await follow(plain, "See the Elo table");
  const names = async () => (await texts(plain, ".elo-table tbody th")).map((name) => name.split(" ")[0]);
  assert.deepEqual(await texts(plain, ".elo-table .group"), ["Group 1", "Group 2 · not on the fixed scale, but relative to a mean of 1500"]);
  assert.match(await plain.locator(".scale").innerText(), /house\/random alone is pinned/);
  assert.match(await plain.locator(".elo-table tr", { hasText: "house/random@1" }).innerText(), /Pinned\s+0\s+±0/);
  assert.equal(await plain.locator(".elo-table .plot line").count(), 5);
  await assertFitsPhone(plain.url());

  await plain.getByLabel("Name or owner").fill(" OLGA/ ");
  await submit(plain, plain.getByRole("button", { name: "Filter" }));
  await follow(plain, "Bot");
  await follow(plain, "Bot");
  assert.deepEqual(await names(), ["olga/b@1", "olga/a@2", "olga/a@1"]);
  await follow(plain, "Make olga/b@1 the anchor");
  await plain.getByLabel("Versions").selectOption("latest");
  await submit(plain, plain.getByRole("button", { name: "Filter" }));
  assert.deepEqual(await names(), ["olga/b@1", "olga/a@2"]);
  assert.match(await plain.locator(".elo-table tr", { hasText: "olga/b@1" }).innerText(), /Anchor\s+1500\s+±0/);
  const download = await fetch(arena.url + (await plain.getByRole("link", { name: "JSON" }).getAttribute("href")));
  assert.equal((await download.json()).anchor, "olga/b@1");
  arena.assertNoProblems();
});
