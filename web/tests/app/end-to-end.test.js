// The main job from end to end, each part as its user does it.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, ROOT, makeToken, stones, submit, until, upload } from "../shared/harness.js";

/** Follows the manual: a new project, with the bot and the test that it shows. */
async function buildTheManualsBot(arena) {
  const manual = await readFile(join(ROOT, "docs/bots.md"), "utf8");
  const [bot, unitTest] = [...manual.matchAll(/```rust\n([^]*?)```/g)].map((match) => match[1]);
  assert.ok(bot.trim().split("\n").length < 20);
  await arena.run("arena", ["bot", "new", "mybot", "--lang", "rust", "--game", "gomoku"]);
  await writeFile(join(arena.folder, "mybot/src/lib.rs"), `#![forbid(unsafe_code)]\n${bot}\n${unitTest}`);
  assert.match(await arena.run("cargo", ["test", "--manifest-path", "mybot/Cargo.toml"]), /1 passed/);
  return join(arena.folder, await arena.run("arena", ["bot", "build", "mybot"]));
}

async function assertMovesArrive(scope) {
  let last = await stones(scope);
  for (let moves = 0; moves < 3; ) {
    await until(async () => (await stones(scope)).length !== last.length);
    const now = await stones(scope);
    if (now.length === last.length + 1) moves += 1;
    last = now;
  }
}

test("upload a bot, run a round robin, watch it, read the Elo table, restart", async (t) => {
  const arena = await Arena.open(t, "--demo");
  // The other tests turn animations off, which cost much processor time.
  const visitor = await arena.visitor({ reducedMotion: "no-preference" });
  let admin, developer, tournamentPath, gamePath, standings;

  await t.test("the front page shows Gomoku and Othello being played", async () => {
    await visitor.goto("/");
    for (const skin of ["wood", "felt"]) {
      await assertMovesArrive(visitor.locator(".featured", { has: visitor.locator(`.board.${skin}`) }));
    }
  });

  await t.test("the printed link makes the first admin, once", async () => {
    const link = await arena.setupPath();
    admin = await arena.signedIn("root", link);
    assert.match(await admin.locator("h1").innerText(), /root admin/);
    assert.equal((await visitor.goto(link)).status(), 404);
  });

  await t.test("a developer builds a bot, and uploads it by form and by command", async () => {
    const module = await buildTheManualsBot(arena);
    developer = await arena.signedIn("ada", "/register");
    await upload(developer, "form", { name: "lib.wasm", mimeType: "application/wasm", buffer: Buffer.from("fn main() {}") });
    assert.match(await developer.getByRole("alert").innerText(), /a text file, not a WebAssembly module/);
    assert.equal(await developer.getByLabel("Name").inputValue(), "form");
    await upload(developer, "form", module);
    assert.equal(await developer.locator("h1").innerText(), "ada/form");
    const push = ["bot", "push", module, "--name", "command", "--game", "gomoku"];
    assert.equal(await arena.run("arena", push, await makeToken(developer)), "ada/command@1");
  });

  await t.test("an organizer's script submits a round robin and gets the standings", async () => {
    const organizer = await arena.user("olga");
    await admin.goto("/admin/users");
    await admin.getByLabel("Role of olga").selectOption("organizer");
    await submit(admin, admin.locator("tr", { hasText: "olga" }).getByRole("button", { name: "Save" }));
    const bots = ["ada/form", "ada/command", "house/windows"];
    const table = await arena.run(join(ROOT, "scripts/examples/round-robin"), ["gomoku", ...bots], await makeToken(organizer));
    assert.match(table, /^1 +house\/windows +\d+ +\d+ to \d+ +40 +40 /m);
  });

  await t.test("a visitor reads the tournament and replays a game move by move", async () => {
    await visitor.goto("/tournaments");
    await submit(visitor, visitor.getByRole("link", { name: /^Round robin of/ }));
    tournamentPath = new URL(visitor.url()).pathname;
    standings = await visitor.locator(".standings").innerText();
    assert.deepEqual(await visitor.locator(".cross tbody tr:first-child td a").allInnerTexts(), ["20/20", "20/20"]);
    await submit(visitor, visitor.locator(".cross td a").first());
    assert.equal(await visitor.locator(".games tbody tr").count(), 20);
    await submit(visitor, visitor.locator(".games td a").first());
    gamePath = new URL(visitor.url()).pathname;

    const { moves } = await (await fetch(`${arena.url}/api/v1${gamePath}`)).json();
    assert.ok((await visitor.locator(".stone.winning").count()) >= 5);
    await visitor.keyboard.press("Home");
    for (let ply = 0; ply <= moves.length; ply++) {
      const expected = moves.slice(0, ply).map((point, index) => `${point}:${index % 2 ? "white" : "black"}`);
      assert.deepEqual(await stones(visitor), expected.sort());
      await visitor.getByLabel("Next move").click();
    }
    assert.match(await visitor.locator(".status").innerText(), /wins: five in a row/);
  });

  await t.test("only the bot's owner sees its log", async () => {
    await developer.goto(gamePath);
    assert.match(await developer.locator(".log").textContent(), /ms left/);
    assert.doesNotMatch(await (await admin.goto(gamePath)).text(), /ms left/);
  });

  await t.test("the Elo table rates the uploads", async () => {
    await visitor.goto("/ratings/gomoku");
    const names = await visitor.locator(".standings tbody th").allInnerTexts();
    const below = names.slice(names.indexOf("house/windows@1 Pinned"));
    assert.ok(below.includes("ada/form@1") && below.includes("ada/command@1"), names.join());
  });

  await t.test("after a restart all of it is still there, and an open page carries on", async () => {
    await visitor.goto("/");
    await arena.stop();
    await arena.start("--demo");
    await assertMovesArrive(visitor.locator(".featured").last());
    assert.equal(await visitor.locator(".featured").count(), 2);

    await developer.goto(tournamentPath);
    assert.equal(await developer.locator(".standings").innerText(), standings);
    await developer.goto(gamePath);
    assert.match(await developer.locator(".log").textContent(), /ms left/, "the sign-in has lasted too");
    assert.doesNotMatch(arena.printed, /setup/);
  });

  arena.assertNoProblems();
});
