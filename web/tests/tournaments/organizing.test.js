// A teacher runs a course's contest in the browser, and the students enter it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, PASSWORD, ROOT, fitsWindow, seriousViolations, submit, submitCredentials, until, upload } from "../shared/harness.js";

const RANDOM = `${ROOT}/bots/wasm/random.wasm`;
const WINDOWS = `${ROOT}/bots/wasm/windows.wasm`;
const ROSTER = '\ufeffStudent ID;Full name\r\n007;"Lovelace; <b>Ada</b>"\r\n008;李小明\r\n009;Cy 100%41\r\n';

const press = (page, name, scope = page) => submit(page, scope.getByRole("button", { name, exact: true }));
const followInMain = (page, name) => submit(page, page.locator("main").getByRole("link", { name, exact: true }));
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const field = (page, name) => page.locator(`main [name="${name}"]`);
const unfold = (page, text) => page.locator("summary", { hasText: text }).click();
const text = (page, selector) => page.locator(selector).innerText();
const path = (page) => new URL(page.url()).pathname;
const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
const rows = (page, card) =>
  page.locator(`${card} tbody tr`).evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.innerText.trim())));
const post = (page, address, fields) =>
  page.evaluate(async ([to, body]) => (await fetch(to, { method: "POST", body: new URLSearchParams(body) })).status, [address, fields]);

async function confirm(page, name, scope = page) {
  await scope.getByRole("button", { name, exact: true }).click();
  await press(page, name, page.getByRole("dialog"));
}

async function reloadUntil(page, state) {
  await until(async () => (await page.reload(), state.test(await text(page, ".lifecycle h2"))));
}

async function tickHouseBots(page) {
  for (const bot of ["house/random", "house/windows"]) await page.getByRole("checkbox", { name: bot }).check();
}

test("organizers", async (t) => {
  const arena = await Arena.open(t);
  const teacher = await arena.user("teacher", { timezoneId: "Asia/Shanghai" });
  await arena.run("arena", ["admin", "token", "teacher", "--role", "organizer", "--data", "data"]);
  const plain = await arena.visitor({ javaScriptEnabled: false, storageState: await teacher.context().storageState() });
  const [ada, ming, outsider] = [await arena.visitor(), await arena.visitor({ javaScriptEnabled: false }), await arena.user("eve")];
  let contest, invite, links;

  await t.test("a mistake is shown beside its field, and nothing typed is lost", async () => {
    await teacher.goto("/tournaments/new");
    assert.equal(await field(teacher, "zone").inputValue(), "Asia/Shanghai");
    await press(teacher, "Create the tournament");
    assert.match(await text(teacher, "#bots-mistake"), /Choose two bots or more/);

    await field(teacher, "name").fill('AI 101 <"contest">');
    await choose(teacher, "Owners enter their bots");
    await field(teacher, "deadline").fill("2020-01-15T18:00");
    await teacher.getByRole("checkbox", { name: "house/windows" }).check();
    assert.equal(await teacher.getByRole("checkbox", { name: "house/edges" }).count(), 0, "it plays only Othello");
    await unfold(teacher, "Privacy and roster");
    await choose(teacher, "Those on a roster");
    await field(teacher, "roster-file").setInputFiles(file("class.csv", "id,name\n1,Ada\n1,Bo\n"));
    await field(teacher, "secret").check();
    await unfold(teacher, "Clock, board and openings");
    await field(teacher, "games").fill("a few");
    await field(teacher, "move-time").fill("quick");
    await press(teacher, "Create the tournament");
    assert.match(await text(teacher, "#games-mistake"), /a few is not a whole number/);
    assert.equal(await teacher.locator("[aria-invalid]:visible").count(), 2);
    assert.deepEqual(await seriousViolations(teacher), []);

    await field(teacher, "games").fill("2");
    await field(teacher, "move-time").fill("10ms");
    await press(teacher, "Check");
    assert.match(await text(teacher, "#roster-file-mistake"), /Line 3: the id 1 is on line 2 too/);
    await field(teacher, "roster-file").setInputFiles(file("班级.csv", ROSTER));
    await press(teacher, "Check");
    assert.match(await text(teacher, "#deadline-mistake"), /That time has passed/);
    await field(teacher, "deadline").fill("2099-01-15T18:00");
  });

  await t.test("the check estimates, and creates nothing", async () => {
    await press(teacher, "Check");
    assert.match(await text(teacher, ".estimate"), /4, supposing that owners enter 3\s+Games\s+12\s/);
    assert.equal(await teacher.locator(".estimate time").first().getAttribute("datetime"), "2099-01-15T10:00:00Z");
    assert.match(await text(teacher, ".estimate"), /Deadline\s+.*18:00 GMT\+8/);
    assert.match(await text(teacher, ".if-roster"), /班级\.csv is kept/);
    assert.equal(await field(teacher, "secret").isChecked(), true);
    await plain.goto("/tournaments");
    assert.doesNotMatch(await text(plain, "main"), /AI 101/);
  });

  await t.test("the contest is created with the roster as it was first sent", async () => {
    await press(teacher, "Create the tournament");
    contest = path(teacher).replace("/manage", "");
    assert.match(await text(teacher, ".lifecycle"), /Deadline\s+.*18:00 GMT\+8/);
    assert.equal(await text(teacher, "h1"), 'Manage: AI 101 <"contest">');
    assert.deepEqual((await rows(teacher, ".roster")).map(([id, name]) => `${id} ${name}`), ["007 Lovelace; <b>Ada</b>", "008 李小明", "009 Cy 100%41"]);
    links = await Promise.all(["007", "008", "009"].map((id) => teacher.getByLabel(`The link for ${id}`).inputValue()));
    assert.equal(await teacher.getByLabel("Invite link").count(), 0);
    assert.deepEqual(await seriousViolations(teacher), []);
  });

  await t.test("its deadline moves, in the teacher's zone, and the start with it", async () => {
    await unfold(teacher, "Change the name or the times");
    await field(teacher, "deadline").fill("2020-01-16T09:30");
    await press(teacher, "Save");
    assert.match(await teacher.getByRole("alert").innerText(), /has passed/);
    await field(teacher, "deadline").fill("2099-01-16T09:30");
    await press(teacher, "Save");
    const times = await teacher.locator(".lifecycle time").evaluateAll((all) => all.map((time) => time.dateTime));
    assert.deepEqual(times, ["2099-01-16T01:30:00Z", "2099-01-16T01:30:00Z"]);
    assert.deepEqual(await seriousViolations(teacher), []);
  });

  await t.test("to others, a private tournament is like one that does not exist", async () => {
    for (const page of [ada, outsider]) {
      await page.goto(contest);
      const answer = (address) =>
        page.evaluate(async (address) => {
          const response = await fetch(address);
          const main = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
          return [response.status, main.textContent.replace(/\d+/g, "")];
        }, address);
      for (const tail of ["", "/manage", "/roster", "/enter", "/upload", "/join", "/join?code=00"]) {
        assert.deepEqual(await answer(contest + tail), await answer(`/tournaments/9999${tail}`), tail);
      }
    }
    assert.equal((await outsider.goto("/tournaments/new")).status(), 403);
  });

  await t.test("a student goes from the link, through registration and an upload, to an entry", async () => {
    await ada.goto(links[0]);
    await followInMain(ada, "Register");
    await submitCredentials(ada, "ada", PASSWORD);
    assert.match(await text(ada, ".place"), /belongs to Lovelace; <b>Ada<\/b> \(007\)/);
    assert.deepEqual(await seriousViolations(ada), []);
    await press(ada, "Join");
    assert.match(await text(ada, ".consent"), /the organizer, teacher, download the version that plays and read its logs/);
    await followInMain(ada, "Upload a bot");
    await ada.getByLabel("Name").fill("deep");
    await ada.getByLabel("WebAssembly module").setInputFiles(RANDOM);
    await press(ada, "Upload");
    await press(ada, "Enter");
    assert.match(await text(ada, ".entered"), /version 1/);
    assert.deepEqual(await seriousViolations(ada), []);
    assert.equal((await outsider.goto("/bots/ada/deep")).status(), 404);
    await ada.goto(links[0]);
    assert.equal(path(ada), `${contest}/enter`, "the link does not ask twice");
  });

  await t.test("an entry follows the latest version unless it is pinned, and keeps to the limit", async () => {
    await upload(ada, "deep", WINDOWS);
    await upload(ada, "spare", RANDOM);
    await ada.goto(`${contest}/enter`);
    assert.match(await text(ada, ".entered"), /version 2/);
    await ada.getByLabel("Version of ada/deep").selectOption("ada/deep@1");
    await press(ada, "Save");
    assert.match(await text(ada, ".entered"), /version 1/);
    await press(ada, "Enter");
    assert.match(await ada.getByRole("alert").innerText(), /may enter 1 here/);
    assert.equal(await post(ada, `${contest}/manage`, { do: "cancel" }), 403);
  });

  await t.test("a student without scripts signs in, joins by a shared link but not as another, enters and withdraws", async () => {
    await upload(await arena.user("小明"), "棋手", WINDOWS);
    assert.equal((await ming.goto(links[0])).status(), 403);
    await confirm(teacher, "Use one link for all");
    invite = await teacher.getByLabel("Invite link").inputValue();
    await ming.goto(invite);
    await followInMain(ming, "Sign in");
    await submitCredentials(ming, "小明", PASSWORD);
    for (const [id, alerts] of [["007", 1], ["008", 0]]) {
      await ming.getByLabel("Your id").fill(id);
      await press(ming, "Join");
      assert.equal(await ming.getByRole("alert").count(), alerts);
    }
    assert.match(await text(ming, ".place"), /belongs to 李小明 \(008\)/);
    await press(ming, "Join");
    await press(ming, "Enter");
    assert.match(await text(ming, "main"), /It is private now/);
    await press(ming, "Withdraw");
    assert.equal(await ming.locator(".entered").count(), 0);
  });

  await t.test("the teacher sees who has not entered, replaces the roster, and edits the entries", async () => {
    await teacher.reload();
    const people = async () => (await rows(teacher, ".roster")).map(([id, , user, bots]) => `${id}, ${user}, ${bots}`);
    assert.deepEqual(await people(), ["008, 小明, Not entered", "009, has not joined, Not entered", "007, ada, ada/deep@1"]);
    await field(teacher, "roster-file").setInputFiles(file("wrong.csv", "name\nAda\n"));
    await press(teacher, "Replace the roster");
    assert.match(await text(teacher, "#roster-file-mistake"), /no column id/);
    await field(teacher, "roster-file").setInputFiles(file("new.csv", "id\n007\n008\n010\n"));
    await press(teacher, "Replace the roster");

    const add = async (bot) => (await teacher.getByLabel("Bot to add").fill(bot), press(teacher, "Add"));
    await add("小明/nothing");
    assert.match(await text(teacher, "#bot-mistake"), /no bot 小明\/nothing/);
    await add("小明/棋手");
    await add("house/random");
    await confirm(teacher, "Remove", teacher.locator(".entrants tr", { hasText: "house/random" }));
    assert.deepEqual(await people(), ["010, has not joined, Not entered", "007, ada, ada/deep@1", "008, 小明, 小明/棋手"]);
    assert.deepEqual((await rows(teacher, ".entrants")).map((row) => row[2]), ["chosen by the organizer", "Remove", "Remove"]);
  });

  await t.test("it starts, is made longer once for one form, and loses and regains an entrant", async () => {
    await confirm(teacher, "Start now");
    await reloadUntil(teacher, /Finished 6 of 6/);
    await ada.goto(`${contest}/enter`);
    assert.match(await text(ada, "main"), /takes no entries now/);
    assert.equal(await ada.locator("main button").count(), 0);

    await plain.goto(`${contest}/manage`);
    await press(teacher, "Add rounds");
    await press(plain, "Add rounds");
    assert.match(await text(plain, "#rounds-mistake"), /just been added/);
    await reloadUntil(teacher, /Finished 12 of 12/);
    await confirm(teacher, "Disqualify", teacher.locator(".entrants tr", { hasText: "ada/deep" }));
    assert.equal(await text(teacher, ".entrants th:has(.badge)"), "ada/deep@1 Disqualified");
    await press(teacher, "Reinstate");
    assert.equal(await teacher.locator(".entrants .badge").count(), 0);
  });

  await t.test("without scripts, a Swiss with a file of openings is made, paused, resumed and cancelled", async () => {
    await plain.goto("/tournaments/new");
    assert.equal(await field(plain, "rounds").isVisible(), false);
    await choose(plain, "Swiss");
    await field(plain, "rounds").fill("1");
    await tickHouseBots(plain);
    await unfold(plain, "Clock, board and openings");
    await choose(plain, "Your file");
    await field(plain, "openings-file").setInputFiles(file("openings.txt", "h8i9\r\nh8h9j10\r\n"));
    await unfold(plain, "More settings");
    await field(plain, "pace").fill("5s");
    await Promise.all([plain.waitForEvent("load"), field(plain, "name").press("Enter")]);
    assert.match(await text(plain, ".estimate"), /Openings\s+2\s/);
    await press(plain, "Create the tournament");
    await plain.goto(`${path(plain)}/manage`);
    for (const [button, state] of [["Pause", /^Paused/], ["Resume", /^Running/]]) {
      await press(plain, button);
      assert.match(await text(plain, ".lifecycle h2"), state);
    }
    await unfold(plain, "Cancel the tournament");
    await press(plain, "Yes, cancel it");
    assert.match(await text(plain, ".lifecycle h2"), /^Cancelled/);
  });

  await t.test("bots are found and ticked together, and each format asks for its own", async () => {
    for (const bot of ["deep", "spare"]) {
      await ada.goto(`/bots/ada/${bot}`);
      await press(ada, "Publish it");
    }
    await teacher.goto("/tournaments/new");
    await teacher.getByLabel("Find bots").fill("ADA/");
    await teacher.getByRole("button", { name: "Tick these" }).click();
    await choose(teacher, "Gauntlet");
    await field(teacher, "challengers").fill("house/edges");
    await press(teacher, "Check");
    assert.match(await text(teacher, "#bots-mistake"), /^house\/edges does not play gomoku/);
    await field(teacher, "challengers").fill("house/windows");
    await press(teacher, "Check");
    assert.match(await text(teacher, ".estimate"), /Bots\s+3\s+Games\s+40\s/);
    await choose(teacher, "SPRT");
    assert.equal(await teacher.locator(".estimate").count(), 0);
    await field(teacher, "tested").fill("ada/deep@2");
    await field(teacher, "baseline").fill("ada/deep@1");
    await press(teacher, "Check");
    assert.match(await text(teacher, ".estimate"), /Bots\s+2\s+Games\s+2 to 20000\s/);
  });

  await t.test("a form that is sent twice makes one tournament, and a changed one another", async () => {
    await teacher.goto("/tournaments/new");
    await tickHouseBots(teacher);
    await choose(teacher, "Nightly");
    await field(teacher, "nightly-at").fill("02:00");
    const send = () =>
      teacher.locator("form.plan").evaluate(async (form) => {
        const body = new FormData(form, form.querySelector("[value=create]"));
        return (await fetch(form.action, { method: "POST", body })).url;
      });
    const [first, second] = await Promise.all([send(), send()]);
    assert.equal(first, second);
    await field(teacher, "name").fill("Another");
    assert.notEqual(await send(), first);
    await teacher.goto(first);
    assert.match(await text(teacher, ".lifecycle"), /each day at 02:00 Asia\/Shanghai/);
    await confirm(teacher, "Start now");
    await followInMain(teacher, "Manage the nightly tournament that this is one night of");
    assert.equal(teacher.url(), first);
  });

  await t.test("without a roster, the link alone admits, and a guest registers first", async () => {
    await teacher.goto("/tournaments/new");
    await choose(teacher, "Owners enter their bots");
    await unfold(teacher, "Privacy and roster");
    await choose(teacher, "Those with the invite link");
    await press(teacher, "Create the tournament");
    await confirm(teacher, "Start now");
    assert.match(await teacher.getByRole("alert").innerText(), /too few bots/);
    const guest = await arena.visitor();
    await guest.goto(await teacher.getByLabel("Invite link").inputValue());
    await post(guest, "/guest", {});
    await guest.reload();
    await followInMain(guest, "Register");
    await submitCredentials(guest, "gus", PASSWORD);
    await press(guest, "Join");
    assert.match(await text(guest, "main"), /You have no bot for Gomoku 15×15 yet/);
    const leaked = await teacher.getByLabel("Invite link").inputValue();
    await confirm(teacher, "Revoke this link");
    await confirm(teacher, "Remove", teacher.locator(".members"));
    assert.deepEqual([(await guest.reload()).status(), (await guest.goto(leaked)).status()], [404, 404]);
  });

  await t.test("each page is in Chinese too, and fits a phone", async () => {
    await teacher.setViewportSize({ width: 360, height: 740 });
    for (const address of ["/tournaments/new", `${contest}/manage`, `${contest}/enter`, new URL(invite).pathname + new URL(invite).search]) {
      assert.equal((await teacher.goto(`/language/zh-CN?next=${encodeURIComponent(address)}`)).status(), 200);
      assert.match(await text(teacher, "main"), /比赛/);
      assert.ok(await fitsWindow(teacher), address);
    }
  });

  arena.assertNoProblems();
});
