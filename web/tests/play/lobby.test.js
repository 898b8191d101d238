// Guests, challenges, chat and blocking.

import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { Arena, PASSWORD, ROOT, makeToken, submit, submitCredentials, until } from "../shared/harness.js";
import { button, confirm, guestInLobby, openTable, playOut, reads, say, seatPair, sendRaw, visit } from "../shared/tables.js";

const MARKUP = `<img src=x onerror=alert(1)> "&amp;' {name} $& مرحبا`;
const HANDSHAKE = { connection: "upgrade", upgrade: "websocket", "sec-websocket-version": "13", "sec-websocket-key": `${"A".repeat(22)}==` };

test("the lobby", async (t) => {
  const arena = await Arena.open(t);
  const [ada, bo, cy] = [await guestInLobby(arena, "Ada"), await guestInLobby(arena, "Bo"), await guestInLobby(arena, "Cy")];
  const choose = async (page, name, item) => {
    await page.locator(".online").getByRole("link", { name, exact: true }).click();
    await page.locator(".person-menu").getByText(item, { exact: true }).click();
  };

  await t.test("a visitor looks on without a name, and a guest's name is in their language", async () => {
    const visitor = await visit(await arena.visitor({ locale: "zh-CN" }), "/play");
    await reads(visitor, "[data-part=online] h2", "在线 3");
    assert.deepEqual(await sendRaw(visitor, "/lobby", [{ do: "say", text: "hi" }, { do: "ready" }]), ["nameless", "not-seated"]);
    await submit(visitor, button(visitor, "以游客身份聊天"));
    await reads(ada, ".online th.title", /\p{Script=Han}{5}\d{3} idle/u);
    await visitor.goto("/account");
    await visitor.locator("[name=name]").fill("ＡＤＡ");
    await submit(visitor, button(visitor, "保存"));
    await reads(visitor, ".refusal", "名字 ADA 已被使用，请换一个。");
    await visitor.close();
    await reads(ada, "[data-part=online] h2", "Online 3");
  });

  await t.test("chat stays text, and Enter is safe while an input method is composing", async () => {
    await say(ada, MARKUP);
    await reads(bo, ".lines", `Ada ${MARKUP}`);
    assert.equal(await bo.locator("main img").count(), 0);

    const [field, keyboard] = [ada.getByLabel("Message"), await ada.context().newCDPSession(ada)];
    await field.focus();
    await keyboard.send("Input.imeSetComposition", { text: "nihao", selectionStart: 5, selectionEnd: 5 });
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", code: "Enter", windowsVirtualKeyCode: 229, text: "\r" });
    await keyboard.send("Input.insertText", { text: "你好" });
    assert.equal(await field.inputValue(), "你好");
    await ada.keyboard.press("Enter");
    await reads(bo, ".lines", `Ada ${MARKUP} Ada 你好`);
  });

  await t.test("a block silences a person", async () => {
    await say(bo, "hello all");
    await reads(cy, ".lines", /你好 Bo hello all$/);
    await choose(bo, "Ada", "Block");
    await reads(bo, "main > .notice", /^Blocked/);
    await reads(bo, ".lines", "Bo hello all");
    const conversation = `/inbox/${await bo.locator("body").getAttribute("data-user-id")}/Bo`;
    assert.deepEqual(await sendRaw(ada, conversation, [{ do: "write", text: "again" }]), ["blocked"]);
    await choose(ada, "Bo", "Challenge");
    await submit(ada, button(ada, "Send the challenge"));
    await reads(ada, ".refusal", "That person has blocked you.");
    await bo.goto("/account");
    await submit(bo, button(bo, "Unblock"));
    await reads(await visit(bo, "/play"), ".lines", /Ada 你好 Bo hello all$/);
  });

  await t.test("a challenge is declined, and another accepted", async () => {
    await submit(ada, button(ada, "Send the challenge"));
    await reads(ada, ".headline", "Waiting for Bo");
    await reads(bo, ".alert p", "Ada challenges you Gomoku 15×15 · 10+5 · Casual");
    assert.equal(await bo.title(), "● Ada challenges you · Bo · Arena");
    await reads(cy, ".tables tbody", /Ada 1500\? Bo 1500\? Challenge Watch/);
    await button(bo, "Decline").click();
    await reads(ada, ".headline", "The challenge was declined");

    await bo.goto("/about");
    await openTable(ada, { with: "person", opponent: "bo", game: "renju", colors: "white" });
    await submit(bo, button(bo, "Accept"));
    await reads(bo, ".headline", "Your turn");
    await openTable(cy, { with: "person", opponent: "bo" });
    await button(bo, "Accept").click();
    await button(bo.locator("dialog.confirm"), "Cancel").click();
    await button(bo, "Decline").click();
    await reads(cy, ".headline", "The challenge was declined");
    await visit(cy, "/play");
    await confirm(bo, "Resign");
    await reads(ada, ".headline", "The game was aborted");
    for (const [page, label] of [[bo, "Leave"], [ada, "Close the table"]]) await submit(page, button(page, label));
  });

  await t.test("a table by link is not listed, and a listed one can be cancelled from the lobby", async () => {
    const hidden = await openTable(ada, { public: false, game: "othello" });
    await openTable(ada, { game: "renju" });
    await reads(cy, ".tables tbody th a", "Renju");
    await visit(ada, "/play");
    await button(ada.locator(".alert", { hasText: "Renju" }), "Close the table").click();
    await reads(cy, "[data-part=tables]", /No table is open/);

    const [first, second] = [await arena.visitor(), await arena.visitor({ javaScriptEnabled: false })];
    for (const page of [first, second]) await page.goto(hidden.toUpperCase().replace("TABLES", "tables"));
    await submit(first, button(first, "Take the seat"));
    await reads(ada, ".alert.urgent b", /is at your table$/);
    await submit(second, button(second, "Take the seat"));
    await reads(second, ".panel .refusal", "No seat is free; you can watch.");
    assert.equal((await second.context().cookies()).length, 1, "the guest that was made for it stays signed in");
    await first.close();
  });

  await t.test("a guest who registers keeps their games", async () => {
    await seatPair(cy, bo, { rated: true });
    await playOut([cy, bo], ["h8", "h9"]);
    await confirm(bo, "Resign");
    await reads(cy, ".headline", "You won");
    await cy.goto("/upload");
    await submitCredentials(cy, "Cyrus", PASSWORD);
    await cy.waitForURL("/upload");
    const elsewhere = await arena.signedIn("cyrus");
    await elsewhere.goto("/people/Cyrus");
    await reads(elsewhere, ".figures dd", "1520? 2 1–0–0");
    await reads(elsewhere, ".games tbody", /^Cyrus Bo 1–0 resignation/);

    await visit(cy, "/play");
    await elsewhere.goto("/account");
    await submit(elsewhere, button(elsewhere, "End"));
    await reads(cy, ".who a:first-child", "Sign in");
  });

  await t.test("an owner opens a bot to people", async () => {
    const owner = await arena.user("dev");
    await arena.run("arena", ["bot", "push", join(ROOT, "bots/wasm/random.wasm"), "--name", "dice", "--game", "othello", "--wait"], await makeToken(owner));
    await bo.goto("/bots/dev/dice");
    assert.equal(await bo.locator("main button").count(), 0);
    await owner.goto("/bots/dev/dice");
    await submit(owner, button(owner, "Let people play it"));
    await bo.reload();
    await submit(owner, button(owner, "Stop letting people play it"));
    await submit(bo, button(bo, "Play Othello"));
    await reads(bo, ".refusal", "The owner of dev/dice has not opened it to people.");
    await submit(owner, button(owner, "Let people play it"));
    await openTable(bo, { with: "bot", opponent: "dev/dice", game: "othello", colors: "white" });
    await reads(bo, ".seat.far .name", "dev/dice");
    await reads(bo, ".moves a", /^\w\d$/);
  });

  await t.test("a wrong choice for a table is named, and the form keeps the rest", async () => {
    await ada.goto("/tables/new?game=renju&rated=true&clock=custom&minutes=999");
    await submit(ada, button(ada, "Create the table"));
    await reads(ada, ".refusal", /^A clock has 5 seconds to 3 hours/);
    assert.ok(await ada.getByLabel("Rated").isChecked());
    assert.equal(await ada.getByLabel("Minutes each").inputValue(), "999");
  });

  await t.test("a flood of chat is stopped, and only its sender's", async () => {
    await visit(ada, "/play");
    const keys = await sendRaw(ada, "/lobby", Array.from({ length: 70 }, (_, index) => ({ do: "say", text: `spam ${index}` })));
    assert.ok(keys.includes(null) && keys.includes("too-many-tries"));
    const tries = ["still here", "x".repeat(401), " \n"].map((text) => ({ do: "say", text }));
    assert.deepEqual(await sendRaw(bo, "/lobby", tries), [null, "long-message", "empty-message"]);
    await assert.rejects(sendRaw(bo, "/lobby", ["x".repeat(5000)]), /closed/);
  });

  await t.test("another site can neither open a socket nor send a form", async () => {
    const statusFrom = async (origin) => {
      const asking = request(`${arena.url}/live/lobby?tab=1`, { headers: { ...HANDSHAKE, origin } }).end();
      const [response] = await Promise.race([once(asking, "upgrade"), once(asking, "response")]);
      response.socket.destroy();
      return response.statusCode;
    };
    assert.deepEqual([await statusFrom(arena.url), await statusFrom("http://elsewhere.test"), await statusFrom("null")], [101, 403, 403]);
    for (const path of ["/guest", "/tables/new", "/people/Ada", "/admin"]) {
      assert.equal((await fetch(arena.url + path, { method: "POST", headers: { origin: "http://elsewhere.test" } })).status, 403);
    }
  });

  await t.test("a crowd travels as a count and a capped list", async () => {
    const newGuest = async () => (await fetch(`${arena.url}/guest`, { method: "POST", redirect: "manual" })).headers.get("set-cookie").split(";")[0];
    const path = await openTable(bo, {});
    await visit(ada, "/play");
    const updates = [];
    const lobby = await ada.context().newPage();
    lobby.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => payload.includes('"online"') && updates.push(payload)));
    const began = Date.now();
    await visit(lobby, "/play");
    const sockets = [];
    for (let count = 0; count < 120; count++) {
      const headers = { ...HANDSHAKE, cookie: await newGuest() };
      const [, socket] = await once(request(`${arena.url}/live${path}?tab=1`, { headers }).end(), "upgrade");
      // A masked, empty pong, or the server would take it for gone.
      sockets.push(socket.on("data", () => socket.write(Buffer.from([0x8a, 0x80, 0, 0, 0, 0]))).on("error", () => {}));
    }
    await reads(bo, "[data-part=audience]", /^120 watching: (\S+, ){19}\S+ …$/);
    await reads(lobby, "[data-part=online] .note", /^And 2\d more\.$/);
    assert.equal(await lobby.locator(".online tbody").count(), 100);
    assert.ok(updates.length <= 2 + (Date.now() - began) / 1000, `${updates.length} updates`);
    sockets.forEach((socket) => socket.destroy());
    await until(async () => (await bo.locator("[data-part=audience]").innerText()) === "Nobody is watching.");
  });

  arena.assertNoProblems();
});
