// The tournament page in every format and state.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, follow, phoneCheck, submit, texts, until } from "../shared/harness.js";
import { copies, holdGames, organizer, releaseGames } from "../shared/tournaments.js";

const HOUSE = ["house/edges", ...copies("house/random", 4)];

/** In the browser: keeps in `plies` the numbers of the moves that a caption shows in its first replay. */
function notePlies(caption) {
  window.plies = [];
  const observer = new MutationObserver(() => {
    const ply = caption.textContent.match(/^Replay · move (\d+)/)?.[1];
    if (ply) window.plies.push(Number(ply));
    if (window.plies.length === 4) observer.disconnect();
  });
  observer.observe(caption, { childList: true });
}

test("tournaments' pages", async (t) => {
  const arena = await Arena.open(t);
  const { command, create } = await organizer(arena);
  const [page, plain] = [await arena.visitor(), await arena.visitor({ javaScriptEnabled: false })];
  const assertFitsPhone = await phoneCheck(arena);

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
    const { id, path } = await create({ start: "manual", deadline: "2099-01-15 18:00 UTC", secret: true, seed: 918273645, games: 5000, pace: "5ms", bots: HOUSE.slice(0, 2) });
    await page.goto(path);
    assert.equal(await page.getByRole("link", { name: "Enter a bot" }).getAttribute("href"), `${path}/enter`);
    assert.equal(await page.getByRole("link", { name: "Manage" }).count(), 0);
    assert.match(await page.locator(".timetable").innerText(), /When the organizer says[^]*15 Jan 2099/);
    assert.equal(await page.locator(".field li").count(), 2);
    await assertFitsPhone(path);

    await command("tournament", "start", id);
    await page.locator(".progress", { hasText: /[1-9]\d* of 5000 games\s*about .* left/ }).waitFor();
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
    const halfADayOff = new Date(Date.now() + 12 * 3_600_000).toISOString().slice(11, 16);
    const nightly = await create({ name: "Nightly", start: `nightly ${halfADayOff} UTC`, games: 2, bots: HOUSE.slice(0, 2) });
    await page.goto(nightly.path);
    await command("tournament", "start", nightly.id);
    await page.locator(".nights tr", { hasText: "Finished" }).waitFor();
    await assertFitsPhone(nightly.path);
    const empty = await create({ start: "2099-01-15 18:00 UTC", registration: "open" });
    await page.goto(empty.path);
    await arena.sql(`UPDATE tournaments SET starts_at = now() WHERE id = ${empty.id}`);
    await page.locator(".refusal", { hasText: "It could not start" }).waitFor();
    await assertFitsPhone(empty.path);
    await plain.goto("/tournaments");
    await follow(plain, "Paused");
    assert.deepEqual(await plain.locator("tbody th a").evaluateAll((all) => all.map((link) => link.pathname)), [empty.path]);
    await assertFitsPhone("/tournaments");
  });

  await t.test("the wall replays quick games a move at a time, and marks those that are live", async () => {
    const quick = await holdGames(arena, () => create({ games: 100, bots: copies("house/random", 3) }));
    let gameSockets = 0;
    page.on("websocket", (socket) => (gameSockets += socket.url().includes("/live/games/")));
    await page.goto(quick.path);
    await page.locator(".live-board .status").first().evaluate(notePlies);
    await releaseGames(arena, 200);
    await until(async () => (await page.locator(".live-board[data-showing=replay]").count()) === 4);
    await page.locator(".progress", { hasText: "200 of 300 games" }).waitFor();
    const { played } = JSON.parse(await command("tournament", "pause", quick.id, "--json"));
    await until(() => page.evaluate(() => window.plies.length === 4));
    const plies = await page.evaluate(() => window.plies);
    assert.deepEqual(plies, plies.map((_, index) => plies[0] + index));
    await assertFitsPhone(quick.path);
    assert.ok(gameSockets < played / 2, `${gameSockets} of ${played} games were fetched`);
    await command("tournament", "cancel", quick.id);

    const slow = await create({ games: 2, pace: "5s", bots: HOUSE.slice(0, 2) });
    await page.goto(slow.path);
    await page.locator(".live-board[data-showing=live] > .live").first().waitFor();
    await command("tournament", "cancel", slow.id);
  });

  arena.assertNoProblems();
});
