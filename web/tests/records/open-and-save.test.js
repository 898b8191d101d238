import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, fitsWindow, seriousViolations, stones, submit } from "../shared/harness.js";
import { WITH_PASS, WON_BY_BLACK, choose, download, link, paste } from "../shared/records.js";
import { button, confirm, connected, guest, openTable, place, playOut, reads, seatPair } from "../shared/tables.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const PSQ = "Piskvorky 15x15, 11:11, 0\r\n1,1,0\r\n8,8,1500\r\n15,15,20\r\n";

async function playOn(page, bot) {
  await submit(page, link(page, "Play on from here"));
  if (bot !== undefined) await page.getByLabel("Opponent").selectOption(bot);
  await submit(page, button(page, "Start the game"));
  await connected(page);
}

async function save(page) {
  const [name, bytes] = await download(page, link(page, "Save the game"));
  return [{ [name]: bytes }, JSON.parse(bytes).games[0]];
}

test("records", async (t) => {
  const arena = await Arena.open(t);
  const page = await guest(arena, "ada");

  await t.test("a rule that the file does not give is shown as assumed, and can be set", async () => {
    await choose(page, { "corner.psq": PSQ });
    assert.deepEqual(await stones(page), ["a1:black", "h8:white", "o15:black"]);
    await reads(page, ".assumption p", "The file does not give the rule, so Gomoku 15×15 is assumed.");
    await page.getByLabel("Rule").selectOption("renju");
    await submit(page, button(page, "Read it so"));
    assert.equal(await page.locator(".assumption").count(), 0);
    await reads(page, "[data-fresh] dl", /Game Renju File corner.psq/);
  });

  await t.test("a dropped file opens at once, in its own encoding, and its text stays text", async () => {
    await page.goto("/open");
    const text = `\ufeff(;GM[4]SZ[15]RU[Renju]PB[${MARKUP}]PW[祁观]GN[${MARKUP}];B[hh]C[${MARKUP}])`;
    const dropped = page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "<b>.sgf"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [...Buffer.from(text, "utf16le")]);
    await Promise.all([dropped, page.waitForURL(/\/open\/\w+\/1$/)]);
    await reads(page, ".player .name", `${MARKUP} 祁观`);
    await reads(page, ".replay .comment", MARKUP);
    assert.equal(await page.locator("main img, dd b").count(), 0);
  });

  await t.test("a bad game is told by its number while the rest load, across files and pages", async () => {
    const lines = Array.from({ length: 120 }, (_, index) => (index === 59 ? "f5d6c3d3a1" : WITH_PASS));
    await choose(page, { "many.txt": lines.join("\r\n"), "notes.doc": "Dear Sir", "corner.psq": PSQ });
    await reads(page, ".refusals", /^many.txt Game 60 Line 60: Move 5 \(a1\) is illegal in othello.* notes.doc .*not a game record/);
    const [path, numbers] = [new URL(page.url()).pathname, []];
    for (;;) {
      numbers.push(...(await page.locator(".opened-games td:first-child").allInnerTexts()).map(Number));
      if (!(await link(page, "More").count())) break;
      await submit(page, link(page, "More"));
    }
    assert.deepEqual(numbers, Array.from({ length: 121 }, (_, index) => index + 1).filter((number) => number !== 60));
    await submit(page, page.locator(".opened-games a").last());
    assert.equal((await stones(page)).length, 3);
    assert.deepEqual([(await page.goto(`${path}/60`)).status(), (await page.goto(`${path}/122`)).status()], [422, 404]);

    const phone = await arena.visitor({ locale: "zh-CN", colorScheme: "dark", viewport: { width: 360, height: 740 } });
    for (const address of ["/open", path, `${path}/121`, `${path}/1/play`]) {
      await phone.goto(address);
      assert.ok(await fitsWindow(phone), `${address} is too wide`);
      assert.deepEqual(await seriousViolations(phone), [], address);
      assert.doesNotMatch(await phone.locator("body").innerText(), /\b(the|of|is|games?|moves?)\b/i, address);
    }
  });

  await t.test("a huge name is refused in a small page, and a file's own name is shown short", async () => {
    const huge = `(;GM[4]PB[${"<".repeat(1_000_000)}];B[hh])`;
    await choose(page, { [`${"n".repeat(3000)}.sgf`]: huge, "corner.psq": PSQ });
    await reads(page, ".refusals", /^n{251}\.sgf Game 1 Line 1: The text that begins `<{24}` is longer than 1024 characters/);
    assert.ok((await page.content()).length < 50_000);
  });

  await t.test("what does not open is refused with its cause, and what was typed is kept", async () => {
    const small = "(;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]B[b1];)";
    await paste(page, small);
    await reads(page, ".refusals", /does not play othello on a board of 4/);
    assert.equal(await page.getByLabel("Or paste").inputValue(), small);
    await paste(page, " ");
    await reads(page, ".refusal", "Choose a file, or paste a game.");
    await page.locator("[type=file]").setInputFiles(await arena.largeFile("big.wtb", 33));
    assert.match(await page.locator("[type=file]").evaluate((field) => field.validationMessage), /32 MiB/);
    await page.goto("/open/0123456789abcdef01234567");
    await reads(page, "main", /kept for 7 days/);
  });

  await t.test("a game against a bot is saved, and goes on with its bot, colour and clock", async () => {
    await openTable(page, { with: "bot", opponent: "house/edges", game: "othello", clock: "3+2", colors: "white" });
    await reads(page, ".moves a", /^\w+$/);
    await place(page, await page.locator(".legal").first().getAttribute("data-point"));
    await reads(page, ".moves a", /^\w+ \w+ \w+$/);
    const [[file, saved], board] = [await save(page), await stones(page)];
    assert.deepEqual([saved.black, saved.white, saved.result, saved.clocks[0].move_time, saved.clocks[1].time], ["house/edges", "ada", null, "1s", "3m+2s"]);

    saved.clocks[1].left = "119s";
    await choose(page, { [Object.keys(file)[0]]: JSON.stringify({ arena_record: 1, games: [saved] }) });
    await playOn(page);
    await reads(page, ".seat.near", /ada.* 1:\d\d$/);
    assert.deepEqual(await stones(page), board);
    await place(page, await page.locator(".legal").first().getAttribute("data-point"));
    await reads(page, ".moves a", /^(\w+ ){4}\w+$/);
    await confirm(page, "Resign");
    await submit(page, link(page, "Replay"));
    await reads(page, "[data-fresh] dl", /played on from a saved position \(move 3\)/);
    const [finished] = JSON.parse((await download(page, link(page, "JSON")))[1]).games;
    assert.deepEqual([finished.micros.slice(0, 3), finished.ending, finished.clocks[1].time], [[0, 0, 0], "resign", "3m+2s"]);
    assert.ok(parseFloat(finished.clocks[1].left) > 0);
    const admin = await arena.run("arena", ["admin", "token", "root", "--role", "admin", "--data", "data"]);
    assert.match(await arena.run("arena", ["game", "verify", page.url().split("/").at(-1)], admin), /is verified/);
  });

  await t.test("a game in the middle of Swap2 goes on at one screen", async () => {
    await openTable(page, { with: "one-screen", swap2: "true" });
    await playOut([page], ["h8", "h9", "c3"]);
    await page.locator("[data-command*=place-two]").click();
    await place(page, "d4");
    await reads(page, ".moves a", "h8 h9 c3 d4");
    await choose(page, (await save(page))[0]);
    await playOn(page);
    await place(page, "e5");
    await page.locator(`[data-command*='"choice":"white"']`).click();
    await place(page, "f6");
    await reads(page, ".moves a", "h8 h9 c3 d4 e5 f6");
    assert.deepEqual((await save(page))[1].swap2.map((turn) => turn.answer), ["place-three", "place-two", "white"]);
  });

  await t.test("a bot plays on from a position that was set up, and the game is stored with it", async () => {
    await paste(page, "(;GM[4]SZ[15]RU[Gomoku]AB[aa][ac][ae][ag][ai]AW[hh][ih][jh]PL[W])");
    await submit(page, link(page, "Play on from here"));
    await page.getByLabel("Opponent").selectOption("house/search");
    await page.getByLabel("Black").check();
    await submit(page, button(page, "Start the game"));
    await reads(page, ".moves a", /^[gk]8$/);
    await place(page, "o15");
    await reads(page, ".result", /White wins: five/);
    const board = await stones(page);
    await submit(page, link(page, "Replay"));
    assert.deepEqual([await stones(page), board.length], [board, 11]);
    await choose(page, Object.fromEntries([await download(page, link(page, "SGF"))]));
    assert.deepEqual(await stones(page), board);
  });

  const bo = await guest(arena, "bo");
  await t.test("a rated game in play can be saved, and is reviewed only once it is over", async () => {
    await seatPair(page, bo, { rated: "true", game: "renju" });
    const moves = WON_BY_BLACK.match(/\w\d+/g);
    await playOut([page, bo], moves.slice(0, 8));
    await reads(bo, ".moves a", moves.slice(0, 8).join(" "));
    const watcher = await arena.visitor();
    await choose(watcher, (await save(bo))[0]);
    await reads(watcher, ".status", "Unfinished · move 8");
    assert.equal(await watcher.locator("#review").count(), 0);
    await place(page, moves[8]);
    await submit(bo, link(bo, "Replay"));
    await button(bo, "Review the game").waitFor();
    for (const format of ["JSON", "PSQ", "SGF", "pos"]) {
      await choose(watcher, Object.fromEntries([await download(bo, link(bo, format))]));
      assert.deepEqual(await stones(watcher), await stones(bo), format);
    }
  });

  await t.test("the archive finds games by each field, and they can be downloaded wherever they are listed", async () => {
    const organizer = await arena.run("arena", ["admin", "token", "olga", "--role", "organizer", "--data", "data"]);
    await writeFile(join(arena.folder, "cup.toml"), `game = "othello"\nseed = 3\ngames = 60\nbots = ["house/edges", "house/random"]`);
    const cup = JSON.parse(await arena.run("arena", ["tournament", "submit", "cup.toml", "--json", "--wait"], organizer));
    const far = await arena.visitor({ timezoneId: "Pacific/Kiritimati", storageState: await page.context().storageState() });
    const dayThere = (days) => new Date(Date.now() + (14 + 24 * days) * 3_600_000).toISOString().slice(0, 10);
    const lostByEdges = cup.games.filter((game) => game.result !== "draw" && game[game.result] === "house/random").length;
    for (const [fields, count] of [
      [{ person: " ADA " }, 3],
      [{ person: "ada", result: "won" }, 1],
      [{ person: "ada", bot: "house/edges" }, 1],
      [{ bot: "house/random", result: "won" }, lostByEdges],
      [{ bot: "house/random@1", result: "won" }, lostByEdges],
      [{ person: "ada", bot: "house/edges@1" }, 1],
      [{ game: "renju", result: "black" }, 1],
      [{ person: "ada", ending: "resign", from: dayThere(-1), to: dayThere(0) }, 1],
      [{ from: dayThere(1) }, 0],
    ]) {
      await far.goto("/games");
      for (const [name, value] of Object.entries(fields)) {
        await far.locator(`[name=${name}]`).evaluate((field, value) => (field.value = value), value);
      }
      await submit(far, button(far, "Search"));
      assert.equal(await far.locator(".games tbody tr").count(), count, far.url());
    }
    await far.goto("/games?person=nobody&game=renju");
    assert.deepEqual([await far.locator(".unknown-name").innerText(), await far.locator("[name=game]").inputValue()], ["Nobody is named nobody.", "renju"]);

    const phone = await arena.visitor({ viewport: { width: 360, height: 740 }, storageState: await page.context().storageState() });
    assert.equal((await phone.goto("/games?person=ada&bot=house/egdes")).status(), 200);
    await reads(phone, ".unknown-name", "There is no bot house/egdes in the archive. Did you mean: house/edges");
    await submit(phone, link(phone, "house/edges"));
    assert.equal(await phone.locator(".games tbody tr").count(), 1);
    assert.equal(await phone.locator(".games time:visible").count(), 1);
    assert.ok(await phone.locator(".scroller").evaluate((list) => list.scrollWidth <= list.clientWidth));

    for (const [path, format, count] of [["/people/ada", "JSON", 3], ["/people/ada", "SGF", 2], ["/bots/house/edges", "GGF", 60], [cup.path, "Othello PGN", 60], ["/games?game=othello", "transcript", 60]]) {
      await far.goto(path);
      await choose(far, Object.fromEntries([await download(far, link(far.locator(".downloads"), format))]));
      await reads(far, ".lead p", new RegExp(`^${count} games · ${format}`));
    }
  });

  arena.assertNoProblems();
});
