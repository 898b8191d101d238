import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { Arena, PASSWORD, ROOT, makeToken, seriousViolations, submit, submitCredentials, until, upload } from "../shared/harness.js";
import { confirm, guest, place, reads, say, seatPair } from "../shared/tables.js";

const press = (page, name) => submit(page, page.getByRole("button", { name, exact: true }));
const heading = (page) => page.locator("h1").innerText();

async function isSignedIn(page) {
  await page.goto("/account");
  return new URL(page.url()).pathname === "/account";
}

test("accounts", async (t) => {
  const arena = await Arena.open(t);
  const admin = await arena.admin();
  const jose = await arena.user("José");
  const signIn = (name, { query = "", headers = {}, password = PASSWORD } = {}) =>
    fetch(`${arena.url}/sign-in${query}`, { method: "POST", body: new URLSearchParams({ name, password }), headers, redirect: "manual" });

  await t.test("an unknown user, a wrong password and a taken name each have their message", async () => {
    const page = await arena.visitor();
    for (const [path, name, password, english, chinese] of [
      ["/sign-in", "Jose", PASSWORD, /Nobody has that name/, /没有这个用户/],
      ["/sign-in", "José", "wrong horse", /The password is wrong/, /密码错误/],
      ["/register", "ＪＯＳＥ\u0301", PASSWORD, /The name JOSÉ is taken/, /名字 JOSÉ 已被使用/],
      ["/register", "a b", PASSWORD, /1 to 32 letters/, /1 至 32/],
    ]) {
      for (const [language, message] of [["en", english], ["zh-CN", chinese]]) {
        await page.goto(`/language/${language}?next=${path}`);
        await page.locator("[name=name]").fill(name);
        await page.locator("[name=password]").fill(password);
        await submit(page, page.locator("main button"));
        assert.match(await page.getByRole("alert").innerText(), message);
      }
    }
  });

  await t.test("names in any script work in addresses and commands", async () => {
    const page = await arena.visitor();
    await page.goto("/upload");
    await submit(page, page.getByRole("link", { name: "Register" }));
    await submitCredentials(page, "小明", PASSWORD);
    await page.getByLabel("Name").fill("棋手");
    await page.getByLabel("Renju").check();
    await page.getByLabel("WebAssembly module").setInputFiles(`${ROOT}/bots/wasm/random.wasm`);
    await press(page, "Upload");
    assert.equal(await heading(page), "小明/棋手");
    await submit(page, page.getByRole("link", { name: "简体中文" }));
    assert.equal(await heading(page), "小明/棋手", "a change of language stays on the page");
    const token = await arena.run("arena", ["admin", "token", "小明", "--role", "organizer", "--data", "data"]);
    assert.match(await arena.run(`${ROOT}/scripts/examples/round-robin`, ["renju", "小明/棋手", "house/windows"], token), /^2 +小明\/棋手 /m);
  });

  await t.test("a token works until it is revoked, and a reload makes no other", async () => {
    const token = await makeToken(jose);
    const me = () => fetch(`${arena.url}/api/v1/me`, { headers: { authorization: `Bearer ${token}` } });
    assert.equal((await (await me()).json()).name, "José");
    await jose.reload();
    await press(jose, "Revoke");
    assert.equal((await me()).status, 401);
  });

  await t.test("a second sign-in is told of the first, once, and can end it", async () => {
    const first = await arena.signedIn("ada", "/register");
    assert.equal(await first.getByRole("status").count(), 0);
    const second = await arena.signedIn("ADA");
    assert.match(await second.getByRole("status").innerText(), /also signed in somewhere else/);
    assert.match(await second.locator(".sign-ins tbody").innerText(), /^Chrome, [^]*End[^]*this one/);
    await press(second, "End");
    assert.equal(await second.getByRole("status").count(), 0);
    assert.deepEqual([await isSignedIn(first), await isSignedIn(second)], [false, true]);
    await press(second, "Sign out");
    assert.equal(await isSignedIn(second), false);
  });

  await t.test("a change of password needs the old one, and ends the other sign-ins", async () => {
    const [elsewhere, page] = [await arena.user("bo"), await arena.signedIn("bo")];
    const change = async (old) => {
      await page.getByLabel("Present password").fill(old);
      await page.getByLabel("New password").fill("battery staple");
      await press(page, "Change the password");
    };
    await change("wrong horse");
    assert.equal(await page.getByRole("alert").innerText(), "The password is wrong.");
    assert.equal(await isSignedIn(elsewhere), true);
    await change(PASSWORD);
    assert.match(await page.getByRole("status").innerText(), /password is changed/);
    assert.deepEqual([await isSignedIn(elsewhere), await isSignedIn(page)], [false, true]);
    assert.deepEqual([(await signIn("bo")).status, (await signIn("bo", { password: "battery staple" })).status], [422, 303]);
  });

  await t.test("only an admin or the operator makes a password link, which works once", async () => {
    assert.equal((await jose.goto("/admin/users")).status(), 403);
    const asJose = await jose.evaluate(async () => (await fetch("/admin/users", { method: "POST", body: new URLSearchParams({ name: "root" }) })).status);
    assert.equal(asJose, 403);
    await admin.goto("/admin/users");
    await submit(admin, admin.locator("tr", { hasText: "José" }).getByRole("button", { name: "Password link" }));
    const links = [() => admin.locator(".secret").innerText(), () => arena.run("arena", ["admin", "password", "josé", "--data", "data"])];
    for (const link of links) {
      const [page, path] = [await arena.visitor(), new URL(await link()).pathname];
      await page.goto(path);
      await page.getByLabel("Password").fill(PASSWORD);
      await press(page, "Set it");
      assert.match(await heading(page), /^José/);
      assert.equal((await page.goto(path)).status(), 404);
    }
    assert.equal(await isSignedIn(jose), false);
  });

  await t.test("another site can neither send a form nor be redirected to", async () => {
    assert.equal((await signIn("root", { headers: { origin: "http://other.test" } })).status, 403);
    for (const next of ["//other.test", "/%5Cother.test", "/%09/other.test", "http://other.test"]) {
      assert.equal((await signIn("root", { query: `?next=${next}` })).headers.get("location"), "/account");
    }
  });

  await t.test("a user takes their data and leaves, and the opponent keeps the game", async () => {
    const [mia, other] = [await arena.user("Mía"), await guest(arena, "Rui")];
    await upload(mia, "棋手", `${ROOT}/bots/wasm/random.wasm`);
    await seatPair(mia, other, { game: "gomoku" });
    await place(mia, "h8");
    await place(other, "h9");
    await say(mia, "good luck");
    await reads(other, ".chat", /good luck/);
    await confirm(mia, "Resign");
    await reads(other, ".headline", "You won");
    await mia.goto("/account");
    const [download] = await Promise.all([mia.waitForEvent("download"), mia.getByRole("link", { name: "Export your data" }).click()]);
    const file = await readFile(await download.path(), "utf8");
    const { account, games, messages, bots } = JSON.parse(file);
    assert.deepEqual([account.name, games[0].white, games[0].ending, messages[0].text], ["Mía", "Rui", "resign", "good luck"]);
    assert.doesNotMatch(file, /argon2|digest|arena_/);
    assert.equal(await mia.evaluate(async (link) => (await (await fetch(link)).blob()).size, bots[0].module), bots[0].size);

    const leave = async (page, proof) => {
      await page.goto("/account");
      await submit(page, page.getByRole("link", { name: "Delete your account" }));
      assert.deepEqual(await seriousViolations(page), []);
      await page.locator("[name=proof]").fill(proof);
      await press(page, "Delete for good");
      return page.locator("body").innerText();
    };
    assert.match(await leave(mia, "wrong horse"), /The password is wrong/);
    assert.match(await leave(mia, PASSWORD), /Your account is deleted/);
    assert.equal((await signIn("Mía")).status, 422);
    await other.goto(`/games/${games[0].id}`);
    assert.match(await heading(other), new RegExp(`deleted~${account.id}.*Rui`, "s"));
    assert.match(await leave(other, "Mía"), /not your name/);
    assert.match(await leave(other, "rui"), /Your account is deleted/);
    await admin.goto("/account/delete");
    await reads(admin, "main form", /You are the only admin/);
  });

  await t.test("the account page states the retention that the console sets", async () => {
    await admin.goto("/admin");
    await admin.getByLabel("Days to keep bots' logs").fill("7");
    await press(admin, "Set the retention");
    await admin.goto("/account");
    await reads(admin, "main", /30 for chat and the event log, 7 for bots' logs/);
  });

  await t.test("guessing at one name is stopped, and others at that address are not", async () => {
    await until(async () => (await signIn("nobody")).status === 429);
    assert.equal((await signIn("ada")).status, 303);
  });

  arena.assertNoProblems();
});
