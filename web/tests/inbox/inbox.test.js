// Private conversations, and pages that are still open when a name changes hands.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, PASSWORD, seriousViolations, submit, submitCredentials, until } from "../shared/harness.js";
import { button, connected, guestInLobby, openTable, reads, sendRaw, visit } from "../shared/tables.js";

const PHONE = { viewport: { width: 360, height: 700 } };
const MARKUP = `<img src=x onerror=alert(1)> "&amp;' {name} مرحبا`;

async function write(page, text) {
  await page.locator(".write [name=text]").fill(text);
  await page.keyboard.press("Enter");
}

async function choose(page, name, item) {
  await page.locator(".online").getByRole("link", { name, exact: true }).click();
  await submit(page, page.locator(".person-menu").getByText(item, { exact: true }));
}

/** Sends a form with the page's sign-in, and leaves the page as it is. */
function post(page, path, fields) {
  return page.evaluate(async ([path, fields]) => (await fetch(path, { method: "POST", body: new URLSearchParams(fields) })).status, [path, fields]);
}

async function anotherTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(path);
  return tab;
}

test("the inbox", async (t) => {
  const arena = await Arena.open(t);
  const admin = await arena.admin();
  const [ada, bo, cy] = [await guestInLobby(arena, "Ada", PHONE), await guestInLobby(arena, "Bo"), await guestInLobby(arena, "Cy")];
  const open = (page, name) => submit(page, page.locator(".conversations a", { hasText: name })).then(() => connected(page));
  const idOf = (page) => page.locator("body").getAttribute("data-user-id");
  const withoutScripts = async (page) => arena.visitor({ ...PHONE, javaScriptEnabled: false, storageState: await page.context().storageState() });
  const [adaId, boId] = [await idOf(ada), await idOf(bo)];

  await t.test("every page tells of a message, and each answer goes to its own sender", async () => {
    for (const page of [bo, cy]) await choose(page, "Ada", "Send a message").then(() => connected(page));
    await ada.goto("/about");
    await write(bo, MARKUP);
    await reads(ada, ".unread-count", "1");
    await openTable(ada, { with: "one-screen" });
    await write(cy, "psst");
    await reads(ada, ".unread-count", "2");
    assert.match(await ada.title(), /^\(2\) /);
    assert.equal(await ada.locator(".inbox-link").getAttribute("target"), "_blank");
    await reads(ada, ".lines", "");

    await visit(ada, "/inbox");
    await reads(ada, ".unread .preview", `psst ${MARKUP}`);
    await open(ada, "Cy");
    await reads(ada, ".unread-count", "1");
    await write(bo, "are you there?");
    await submit(ada, ada.getByRole("link", { name: "简体中文" }));
    await connected(ada);
    await write(ada, "for Cy");
    await reads(cy, ".said bdi", "psst for Cy");
    await reads(cy, ".unread-count", "");
    await reads(bo, ".said bdi", `${MARKUP} are you there?`);
    assert.equal(await bo.locator("main img").count(), 0);
    assert.ok(await ada.evaluate(() => document.documentElement.scrollWidth <= 360));
    for (const page of [ada, bo]) assert.deepEqual(await seriousViolations(page), []);
    await submit(ada, ada.getByRole("link", { name: "English" }));
  });

  await t.test("no socket takes a message to other readers than its page's", async () => {
    const [say, toOne] = [{ do: "say", text: "astray" }, { do: "write", text: "astray" }];
    assert.deepEqual(await sendRaw(bo, "/lobby", [{ ...say, to: "Ada" }, toOne]), ["not-a-conversation", "not-a-conversation"]);
    for (const path of ["/calls", `/inbox/${adaId}/Ada`]) assert.deepEqual(await sendRaw(bo, path, [say]), ["no-chat"]);
    assert.equal(await post(cy, `/inbox/${adaId}/Ada`, { do: "write", text: "astray", author: boId }), 409);
    for (const path of ["/admin", "/admin/log", "/inbox", `/inbox/${adaId}/Ada`]) {
      assert.doesNotMatch(await (await admin.goto(path)).text(), /astray|psst|for Cy/, path);
    }
  });

  await t.test("it works without scripts, and keeps a message that is refused", async () => {
    const plain = await withoutScripts(ada);
    await plain.goto("/inbox");
    await reads(plain, ".unread-count", "1");
    for (const name of ["nobody", "bo"]) {
      await plain.locator("[name=to]").fill(name);
      await submit(plain, button(plain, "Find"));
      await reads(plain, ".refusal", name === "bo" ? "" : "Nobody has that name.");
    }
    await reads(plain, ".unread-count", "");
    await plain.locator(".write [name=text]").fill("yes");
    await post(admin, "/admin", { do: "mute", name: "Ada" });
    await submit(plain, button(plain, "Send"));
    await reads(plain, ".refusal", /muted/);
    await post(admin, "/admin", { do: "unmute", name: "Ada" });
    await submit(plain, button(plain, "Send"));
    await reads(bo, ".said.other bdi", "yes");
    await plain.close();
  });

  await t.test("a page from before a rename acts on the person whom it showed", async () => {
    const lobby = await visit(await bo.context().newPage(), "/play");
    await choose(await visit(ada, "/play"), "Bo", "Send a message");
    await connected(ada);
    const [menu, profile, challenge] = [await anotherTab(ada, "/play"), await anotherTab(ada, "/people/Bo"), await anotherTab(ada, "/tables/new?with=person&opponent=bo")];
    await menu.locator(".online").getByRole("link", { name: "Bo", exact: true }).click();
    const controls = await withoutScripts(admin);
    await controls.goto("/admin");
    await lobby.close();
    assert.deepEqual([await post(bo, "/account", { name: "Robert" }), await post(cy, "/account", { name: "Bo" })], [200, 200]);

    await reads(ada, "h1", "Robert guest");
    await write(ada, "for Robert");
    await reads(bo, ".said.other bdi", "yes for Robert");
    await reads(cy, ".said.other bdi", "for Cy");
    await submit(menu, menu.locator(".person-menu").getByText("Profile"));
    await reads(menu, "h1", "Robert guest");
    await submit(challenge, button(challenge, "Send the challenge"));
    await reads(challenge, ".headline", "Waiting for Robert");
    await submit(profile, button(profile, "Block"));
    await reads(profile, "h1", "Robert guest");
    await reads(bo, ".barrier", "This person has blocked you.");
    assert.equal(await bo.locator(".write").isVisible(), false);
    await submit(controls, button(controls.locator(".connections tr", { hasText: "Bo" }).first(), "Mute"));
    await reads(controls, "[data-part=sanctions] a", "Robert");
    for (const tab of [menu, profile, challenge, controls]) await tab.close();
  });

  await t.test("a blocked person's menu has Unblock, and a conversation can be deleted", async () => {
    await visit(ada, "/play");
    await ada.locator(".online").getByRole("link", { name: "Robert" }).click();
    await reads(ada, ".person-menu :is(a, button):visible", "Challenge Profile Unblock Cancel");
    await submit(ada, button(ada, "Unblock"));
    await reads(bo, ".barrier", "");
    await visit(ada, `/inbox/${boId}/Bo`);
    await button(ada, "Delete").click();
    await submit(ada, button(ada.locator("dialog.confirm"), "Delete"));
    await reads(ada, ".conversations b", "Bo");
    await reads(bo, ".said.other bdi", "yes for Robert");
  });

  await t.test("a banned user can export and delete, and what was theirs passes to no namesake", async () => {
    const troll = await arena.user("Troll");
    await visit(troll, `/inbox?to=Ada`);
    await write(troll, "boo");
    await open(await visit(ada, "/inbox"), "Troll");
    await admin.goto("/admin/users");
    await post(admin, "/admin", { do: "ban", name: "Troll" });
    await reads(ada, ".barrier", /^This person is banned/);
    await reads(ada, ".said", "");
    await submit(troll, button(troll.locator(".banned"), "Sign out"));
    await troll.goto("/sign-in");
    await submitCredentials(troll, "Troll", PASSWORD);
    const data = await troll.evaluate(async () => (await fetch("/account/export")).json());
    assert.deepEqual(data.messages.map(({ to, text }) => [to, text]), [["Ada", "boo"]]);
    await submit(troll, troll.getByRole("link", { name: "Delete your account" }));
    await troll.locator("[name=proof]").fill(PASSWORD);
    await submit(troll, button(troll, "Delete for good"));
    await reads(ada, ".barrier", /^This account has been deleted/);
    assert.doesNotMatch(await admin.evaluate(async () => (await fetch("/admin/log")).text()), /Troll/);

    await troll.goto("/register");
    await submitCredentials(troll, "Troll", PASSWORD);
    await submit(admin, admin.locator("tr", { hasText: "Troll" }).getByRole("button").last());
    await reads(admin, "[role=alert]", /^That account has been deleted/);
    await troll.close();
  });

  await t.test("a guesser at the same address cannot keep a user out of their own browser", async () => {
    await post(admin, "/sign-out", {});
    await admin.goto("/sign-in");
    await until(async () => (await post(cy, "/sign-in", { name: "root", password: "a guess" })) === 429);
    await submitCredentials(admin, "root", PASSWORD);
    assert.equal(new URL(admin.url()).pathname, "/account");
  });

  arena.assertNoProblems();
});
