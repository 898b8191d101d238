import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, PASSWORD, makeToken, stones, submit, submitCredentials, until } from "./harness.js";

const MARKUP = `<img src=x onerror=alert(1)> "&amp;' ${"W".repeat(50)}`;

test("the site", async (t) => {
  const arena = await Arena.open(t);
  const organizer = await arena.run("arena", ["admin", "token", "olga", "--role", "organizer", "--data", "data"]);
  const submitTournament = async (settings, ...flags) => {
    await writeFile(join(arena.folder, "cup.toml"), `game = "othello"\nseed = 3\nbots = ["house/edges", "house/random"]\n${settings}`);
    return JSON.parse(await arena.run("arena", ["tournament", "submit", "cup.toml", "--json", ...flags], organizer));
  };
  const finished = await submitTournament(`name = ${JSON.stringify(MARKUP)}\ngames = 60`, "--wait");
  const withPass = finished.games.find((game) => game.moves.includes("pass"));
  const publicPaths = [
    ...["/", "/tournaments", finished.path, "/games", `/games/${withPass.id}`, "/games?bot=house/edges"],
    ...["/bots", "/bots/house/edges", "/ratings", "/ratings/othello", "/ratings/renju", "/sign-in", "/register"],
  ];

  await t.test("every page fits a phone, light and dark, and a name stays text", async () => {
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      const page = await arena.visitor({ viewport: { width: 360, height: 740 }, colorScheme });
      for (const path of publicPaths) {
        assert.equal((await page.goto(path)).status(), 200, path);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${path} is too wide`);
        assert.equal(await page.locator("main img").count(), 0, path);
      }
      await page.goto(finished.path);
      assert.equal(await page.locator("h1").innerText(), MARKUP);
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.equal(backgrounds.size, 2);
  });

  await t.test("without scripts, a replay shows the same boards", async () => {
    const [scripted, plain] = [await arena.visitor(), await arena.visitor({ javaScriptEnabled: false })];
    const beforePass = withPass.moves.indexOf("pass") - 1;
    await scripted.goto(`/games/${withPass.id}`);
    await scripted.locator(".moves a").nth(beforePass - 1).click();
    await plain.goto(`/games/${withPass.id}?move=${beforePass}`);
    for (const label of ["Next move", "Next move", "Next move", "First position", "Last move"]) {
      await scripted.getByLabel(label).click();
      await submit(plain, plain.getByLabel(label));
      assert.deepEqual(await stones(scripted), await stones(plain));
      assert.deepEqual(await scripted.locator(".count, .detail").allInnerTexts(), await plain.locator(".count, .detail").allInnerTexts());
    }
  });

  await t.test("a list's pages hold each game once", async () => {
    const page = await arena.visitor();
    const links = () => page.locator(".games td:nth-child(3) a").evaluateAll((all) => all.map((link) => link.pathname));
    for (const query of ["", `tournament=${finished.id}&a=1&b=0`, "bot=house/edges"]) {
      await page.goto(`/games?${query}`);
      const first = await links();
      await submit(page, page.getByRole("link", { name: "More" }));
      assert.deepEqual([...first, ...(await links())].reverse(), finished.games.map((game) => `/games/${game.id}`));
    }
  });

  await t.test("a game's page and its tournament's follow it to the end", async () => {
    const live = await submitTournament('games = 2\npace = "100ms"');
    const [tournament, game] = [await arena.visitor(), await arena.visitor()];
    await tournament.goto(live.path);
    // Ids follow on from the first tournament's, so this is the second game, which has to wait for the first.
    await game.goto(`/games/${finished.games.at(-1).id + 2}`);
    const statuses = new Set();
    await until(async () => [...statuses.add(await game.locator(".status").innerText())].some((text) => /wins|Drawn/.test(text)));
    assert.ok([...statuses].filter((text) => text.startsWith("In play")).length > 5, [...statuses].join());
    const followed = await stones(game);
    await game.reload();
    assert.deepEqual(followed, await stones(game));
    await tournament.locator(".progress", { hasText: "Finished" }).waitFor();
    assert.equal(await tournament.locator(".games tbody tr").count(), 2);
  });

  await t.test("signing in, roles and tokens", async () => {
    const page = await arena.registered("Ada");
    assert.equal((await page.goto("/admin/users")).status(), 403);
    const token = await makeToken(page);
    const me = () => fetch(`${arena.url}/api/v1/me`, { headers: { authorization: `Bearer ${token}` } });
    assert.equal((await (await me()).json()).name, "Ada");
    await page.reload();
    await submit(page, page.getByRole("button", { name: "Revoke" }));
    assert.equal((await me()).status, 401);

    await submit(page, page.getByRole("button", { name: "Sign out" }));
    await page.goto("/upload");
    await submitCredentials(page, "ada", "wrong horse");
    assert.equal(await page.getByRole("alert").innerText(), "The password is wrong.");
    await submitCredentials(page, "ada", PASSWORD);
    assert.equal(await page.locator("h1").innerText(), "Upload a bot");
  });

  await t.test("a password link works once, and ends the user's other sign-ins", async () => {
    const setPassword = async () => {
      const [page, link] = [await arena.visitor(), await arena.run("arena", ["admin", "password", "olga", "--data", "data"])];
      const path = new URL(link).pathname;
      await page.goto(path);
      await page.getByLabel("Password").fill(PASSWORD);
      await submit(page, page.getByRole("button", { name: "Set it" }));
      assert.equal(await page.getByRole("button", { name: "Revoke" }).count(), 1);
      assert.equal((await page.goto(path)).status(), 404);
      return page;
    };
    const first = await setPassword();
    await setPassword();
    await first.goto("/account");
    assert.equal(await first.locator("h1").innerText(), "Sign in");
  });

  await t.test("another site can neither send a form nor be redirected to", async () => {
    const signIn = (query, headers) => {
      const body = new URLSearchParams({ name: "ada", password: PASSWORD });
      return fetch(`${arena.url}/sign-in${query}`, { method: "POST", body, headers, redirect: "manual" });
    };
    assert.equal((await signIn("", { origin: "http://other.test" })).status, 403);
    for (const next of ["//other.test", "/%5Cother.test", "http://other.test"]) {
      assert.equal((await signIn(`?next=${next}`, { origin: arena.url })).headers.get("location"), "/account");
    }
  });

  await t.test("a wrong address gets a page, or JSON from the API", async () => {
    const cases = [["/games/999999", 404], ["/games/x", 404], ["/bots/a%00/b", 404], ["/ratings/chess", 404], ["/games?before=x", 400]];
    for (const [path, status] of cases) {
      const response = await fetch(arena.url + path);
      assert.deepEqual([response.status, response.headers.get("content-type")], [status, "text/html; charset=utf-8"], path);
    }
    const errorOf = async (path, options) => (await (await fetch(`${arena.url}/api/v1/${path}`, options)).json()).error.code;
    assert.equal(await errorOf("tournaments/999"), "not-found");
    assert.equal(await errorOf("bots", { method: "POST" }), "unauthorized");
    assert.equal(await errorOf("bots", { method: "POST", headers: { authorization: `Bearer ${organizer}` }, body: "{}" }), "bad-request");
  });

  arena.assertNoProblems();
});
