// The tournament page in every format and state, and the Elo tables.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, ROOT, seriousViolations, submit, until } from "../shared/harness.js";

const copies = (bot, count) => Array(count).fill(bot);
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const follow = (page, name) => submit(page, page.getByRole("link", { name, exact: true }).first());
const HOUSE = ["house/edges", ...copies("house/random", 4)];

function toml(settings) {
  const all = { game: "othello", seed: 3, "move-time": "20ms", ...settings };
  return Object.entries(all).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}

/** In the browser: the next moves' numbers that a caption shows within one replay. */
function nextPlies(caption, count) {
  let plies = [];
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const ply = caption.textContent.match(/^Replay · move (\d+)/)?.[1];
      plies = ply ? [...plies, Number(ply)] : [];
      if (plies.length === count) resolve(plies);
    }).observe(caption, { childList: true });
  });
}

test("tournaments' pages", async (t) => {
  const arena = await Arena.open(t);
  const token = await arena.run("arena", ["admin", "token", "olga", "--role", "organizer", "--data", "data"]);
  const command = (...args) => arena.run("arena", args.map(String), token);
  const create = async (settings, ...flags) => {
    await writeFile(join(arena.folder, "cup.toml"), toml(settings));
    return JSON.parse(await command("tournament", "submit", "cup.toml", "--json", ...flags));
  };
  const [page, plain] = [await arena.visitor(), await arena.visitor({ javaScriptEnabled: false })];
  const phone = await arena.visitor({ viewport: { width: 360, height: 740 }, colorScheme: "dark", locale: "zh-CN" });
  const assertFitsPhone = async (path) => {
    assert.equal((await phone.goto(path)).status(), 200);
    assert.ok(await phone.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} is too wide`);
    assert.deepEqual(await seriousViolations(phone), [], path);
    await phone.goto("about:blank");
  };
  // Nobody enters this one, which is due while the first tests run.
  const due = new Date(Date.now() + 75_000).toISOString().slice(0, 16).replace("T", " ");
  const empty = await create({ start: `${due} UTC`, registration: "open" });

  await t.test("if Black always wins, the ratings are equal and the page shows the colour split", async () => {
    const openings = ["h8a1i8a3j8a5k8a7", "h7a1i7a3j7a5k7a7", "h6a1i6a3j6a5k6a7"];
    const { path } = await create({ game: "gomoku", games: 6, openings, bots: copies("house/windows", 3) }, "--wait");
    await plain.goto(path);
    assert.deepEqual(await texts(plain, ".standings td b"), copies("1500", 3));
    assert.deepEqual(await texts(plain, ".standings .rank"), copies("1", 3));
    assert.equal(await plain.locator(".champion").count(), 0);
    assert.deepEqual(await texts(plain, ".colors dd"), ["100% 18", "0% 0", "0% 0"]);
    assert.match(await plain.locator(".colors .note").innerText(), /Playing Black is worth \+\d{3} Elo/);
    assert.deepEqual(await texts(plain, ".openings td:last-child"), copies("6–0–0", 3));
    assert.match(await plain.locator(".legend").innerText(), /1: Head to head[^]*2: Sonneborn-Berger[^]*3: Wins/);
    for (const link of await plain.locator(".facts a[download]").all()) {
      assert.equal((await fetch(arena.url + (await link.getAttribute("href")))).status, 200);
    }
    assert.equal(await plain.locator(".facts a[download]").count(), 8);
    await assertFitsPhone(path);
  });

  await t.test("a Swiss shows each round and its tie-breaks, and strikes out a disqualified bot", async () => {
    const { id, path, standings } = await create({ format: "swiss", rounds: 3, games: 2, bots: HOUSE }, "--wait");
    await plain.goto(path);
    assert.deepEqual(await texts(plain, ".standings tbody th"), standings.map((row) => row.name));
    assert.match(await plain.locator(".legend").innerText(), /Match points[^]*1: Buchholz/);
    const byes = new Set();
    for (const round of ["1", "2", "3"]) {
      await submit(plain, plain.locator(".steps-of").getByRole("link", { name: round }));
      assert.equal(await plain.locator("#rounds h2").innerText(), `Round ${round}`);
      byes.add(await plain.locator(".tie", { hasText: "Bye" }).innerText());
    }
    assert.equal(byes.size, 3);
    await command("tournament", "disqualify", id, "house/edges");
    await plain.reload();
    assert.match((await texts(plain, ".standings tbody th")).at(-1), /house\/edges Disqualified/);
    await assertFitsPhone(path);
  });

  await t.test("a knockout shows its bracket and its winner", async () => {
    const { path, standings } = await create({ format: "knockout", games: 2, bots: HOUSE }, "--wait");
    await plain.goto(path);
    assert.deepEqual(await texts(plain, ".bracket h3"), ["Quarter-finals", "Semi-finals", "Final"]);
    assert.deepEqual(await texts(plain, ".bracket > :last-child .won span, .champion b"), copies(standings[0].name, 2));
    assert.equal(await plain.locator(".tie", { hasText: "Bye" }).count(), 3);
    await assertFitsPhone(path);
  });

  await t.test("a gauntlet shows its challenger's scores, against an anchor", async () => {
    const { path } = await create({ format: "gauntlet", games: 4, anchor: "house/random", "anchor-elo": 1000, bots: HOUSE }, "--wait");
    await plain.goto(path);
    assert.match(await plain.locator(".standings tr", { hasText: "Anchor" }).innerText(), /house\/random Anchor\s+1000/);
    assert.deepEqual(await texts(plain, ".cross thead .who-played ~ th"), ["house/edges"]);
    assert.equal(await plain.locator(".cross td a").count(), 4);
    await assertFitsPhone(path);
  });

  await t.test("an SPRT's plot ends past the bound that decided it", async () => {
    const { path, sprt } = await create({ elo0: 0, elo1: 60, games: 400, bots: HOUSE.slice(0, 2) }, "--wait");
    await plain.goto(path);
    assert.match(await plain.locator(".verdict").innerText(), /^Passed: house\/edges leads by 60 Elo/);
    assert.deepEqual(await texts(plain, ".pentanomial td"), sprt.pairs.map(String));
    const depth = async (selector, name) => parseFloat(await plain.locator(selector).first().getAttribute(name));
    assert.ok((await depth(".trace circle", "cy")) <= (await depth(".trace line", "y1")));
    await assertFitsPhone(path);
  });

  await t.test("an open page follows a secret tournament from its entries to its cancelling", async () => {
    const { id, path } = await create({ start: "manual", deadline: "2099-01-15 18:00 UTC", secret: true, seed: 918273645, games: 200, pace: "5ms", bots: HOUSE.slice(0, 2) });
    await page.goto(path);
    assert.equal(await page.getByRole("link", { name: "Enter a bot" }).getAttribute("href"), `${path}/enter`);
    assert.equal(await page.getByRole("link", { name: "Manage" }).count(), 0);
    assert.match(await page.locator(".timetable").innerText(), /When the organizer says[^]*15 Jan 2099/);
    assert.equal(await page.locator(".field li").count(), 2);
    await assertFitsPhone(path);

    await command("tournament", "start", id);
    await page.locator(".progress", { hasText: /[1-9]\d* of 200 games\s*about .* left/ }).waitFor();
    await command("tournament", "pause", id);
    await page.locator(".progress", { hasText: "Paused" }).waitFor();
    for (const html of [await page.content(), await (await plain.goto(path)).text()]) {
      assert.doesNotMatch(html, /918273645|\/games\/\d|\/games\?|what=games|data-game/);
    }
    await assertFitsPhone(path);

    await command("tournament", "cancel", id);
    await page.locator(".facts", { hasText: "918273645" }).waitFor();
    await page.locator(".wall .stone").first().waitFor();
    assert.match(await page.locator(".progress").innerText(), /Cancelled/);
  });

  await t.test("one that could not start says why, and a nightly one lists its nights", async () => {
    const nightly = await create({ name: "Nightly", start: "nightly 02:00 UTC", games: 2, bots: HOUSE.slice(0, 2) });
    await page.goto(nightly.path);
    await command("tournament", "start", nightly.id);
    await page.locator(".nights tr", { hasText: "Finished" }).waitFor();
    await assertFitsPhone(nightly.path);
    await page.goto(empty.path);
    await page.locator(".refusal", { hasText: "It could not start" }).waitFor();
    await assertFitsPhone(empty.path);
    await plain.goto("/tournaments");
    await follow(plain, "Paused");
    assert.deepEqual(await plain.locator("tbody th a").evaluateAll((all) => all.map((link) => link.pathname)), [empty.path]);
    await assertFitsPhone("/tournaments");
  });

  await t.test("the wall replays quick games a move at a time, and marks those that are live", async () => {
    const quick = await create({ games: 20_000, bots: copies("house/random", 3) });
    let gameSockets = 0;
    page.on("websocket", (socket) => (gameSockets += socket.url().includes("/live/games/")));
    await page.goto(quick.path);
    await until(async () => (await page.locator(".live-board[data-showing=replay]").count()) === 4);
    await page.locator(".progress", { hasText: /\d{3} of 60000 games/ }).waitFor();
    const { played } = JSON.parse(await command("tournament", "pause", quick.id, "--json"));
    const plies = await page.locator(".live-board .status").first().evaluate(nextPlies, 4);
    assert.deepEqual(plies, plies.map((_, index) => plies[0] + index));
    await assertFitsPhone(quick.path);
    assert.ok(gameSockets < played / 2, `${gameSockets} of ${played} games were fetched`);
    await command("tournament", "cancel", quick.id);

    const slow = await create({ games: 2, pace: "1s", bots: HOUSE.slice(0, 2) });
    await page.goto(slow.path);
    await page.locator(".live-board[data-showing=live] > .live").first().waitFor();
    await command("tournament", "cancel", slow.id);
  });

  await t.test("an Elo table is filtered, sorted, anchored and downloaded without scripts", async () => {
    const push = (name, module) => command("bot", "push", join(ROOT, `bots/wasm/${module}.wasm`), "--name", name, "--game", "othello");
    for (const [name, module] of [["a", "edges"], ["a", "random"], ["b", "random"]]) await push(name, module);
    for (const bots of [["olga/a@1", "olga/a@2", "olga/b"], HOUSE.slice(0, 2)]) {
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
  });

  arena.assertNoProblems();
});

test("a local knockout of 130 bots is read a page at a time, and a search finds a bot in it", async (t) => {
  const arena = await Arena.watching(t, "tournament", "run", await fileOf(t, { format: "knockout", games: 2, bots: copies("house/random", 130) }));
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

async function fileOf(t, settings) {
  const folder = await mkdtemp(join(tmpdir(), "arena-test-"));
  t.after(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "cup.toml"), toml(settings));
  return join(folder, "cup.toml");
}
