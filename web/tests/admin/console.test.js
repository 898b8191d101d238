import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, PASSWORD, submit, submitCredentials } from "../shared/harness.js";
import { agreeOn, button, connected, guest, place, reads, say, seatPair, visit } from "../shared/tables.js";

test("the console", async (t) => {
  const arena = await Arena.open(t);
  const admin = await arena.admin();
  const [ada, bo, troll] = [await guest(arena, "Ada"), await guest(arena, "Bo"), await arena.user("Troll")];
  const press = (name, scope = admin) => submit(admin, button(scope, name));
  const pressAndConfirm = async (name, scope = admin) => {
    await button(scope, name).click();
    await press(name, admin.locator("dialog.confirm"));
  };
  const rowOf = (name) => admin.locator(".connections tr", { hasText: name });

  await t.test("it is for admins", async () => {
    for (const path of ["/admin", "/admin/log"]) {
      assert.deepEqual([(await ada.goto(path)).status(), (await troll.goto(path)).status()], [403, 403]);
    }
    const form = { method: "POST", body: "do=shut-down", headers: { "content-type": "application/x-www-form-urlencoded" } };
    assert.equal(await troll.evaluate(async (form) => (await fetch("/admin", form)).status, form), 403);
  });

  await t.test("it follows connections, tables, chat and events by itself", async () => {
    await admin.goto("/admin");
    await seatPair(ada, bo, { public: false });
    await say(await visit(troll, "/play"), "<b>boo</b>");
    await reads(admin, ".status", /Open to new games Version \d.* Server 127\.0\.0\.1:\d+ · up 0:\d\d:\d\d Connections 4 \/ 10000 Tables 1/);
    await reads(admin, ".connections tbody", /^Troll 127\.0\.0\.1 \d+ .* idle .* Bo 127\.0\.0\.1 \d+ .* playing .* Ada /);
    await reads(admin, ".tables tbody", /By link Ada 1500\? Bo 1500\? In play/);
    await reads(admin, ".said li span", "Troll <b>boo</b>");
    await reads(admin, ".events", /Ada opened the table .* Troll registered\. .* is now Bo\. .* The server started/);
    await press("Clear from view");
    await reads(admin, ".events li span", "root cleared the log from view.");
    await admin.goto("/admin/log");
    await reads(admin, ".entries", /The server started/);
    await admin.goto("/admin");
  });

  await t.test("it mutes, disconnects and bans", async () => {
    await press("Mute", rowOf("Troll"));
    await say(troll, "boo again");
    await reads(troll, ".toast.refused", "An admin has muted you, so you cannot chat.");
    await press("Unmute");
    await say(troll, "sorry");
    await reads(troll, ".lines", /sorry$/);
    await press("Disconnect", rowOf("Troll"));
    await reads(troll, ".toast.connection", /^An admin has disconnected this page/);

    await visit(troll, "/play");
    await reads(admin, ".connections tbody th", /^(root Troll|Troll root) Bo Ada$/);
    await button(rowOf("Troll"), "Ban").click();
    // As when the list drops the connection while the question is open.
    await rowOf("Troll").evaluateAll((rows) => rows.forEach((row) => row.remove()));
    await press("Ban", admin.locator("dialog.confirm"));
    await reads(troll, ".who a:first-child", "Sign in");
    await connected(troll);
    await reads(troll, ".banned", /^An admin has banned your account/);
    await reads(troll, ".lines", "");
    await troll.goto("/tables/new");
    await submit(troll, button(troll, "Create the table"));
    await reads(troll, ".refusal", "This account is banned.");
    await submit(troll, button(troll, "Sign out"));
    await troll.goto("/sign-in");
    await submitCredentials(troll, "Troll", PASSWORD);
    await reads(troll, ".refusal", "This account is banned.");
    await press("Lift the ban");
    await troll.goto("/sign-in");
    await submitCredentials(troll, "Troll", PASSWORD);
    await troll.waitForURL("/account");
  });

  await t.test("it announces, and closes to new games while those in play go on", async () => {
    await admin.getByLabel("Announcement").fill("Lunch at <12>");
    await press("Announce");
    await press("Close to new games");
    await reads(ada, "[data-part=notices]", /^Announcement Lunch at <12> The arena is closed to new games/);
    await place(ada, "h8");
    await agreeOn([ada, bo], ["h8"]);
    await troll.goto("/tables/new");
    await submit(troll, button(troll, "Create the table"));
    await reads(troll, ".refusal", "The arena is closed to new games for now.");
    await press("Open again");
    await admin.getByLabel("Announcement").fill("");
    await press("Announce");
    await reads(ada, "[data-part=notices]", "");
  });

  await t.test("sign-up can need an invitation, or be closed", async () => {
    const newcomer = await arena.visitor();
    await newcomer.goto("/");
    await admin.getByLabel("Invite-only").check();
    await press("Save");
    await submit(newcomer, button(newcomer, "Play now"));
    await reads(newcomer, "[role=alert]", /^New players need an invitation/);
    assert.equal((await newcomer.goto("/register")).status(), 403);
    await press("Make an invitation");
    const link = await admin.locator(".secret").innerText();
    await (await arena.signedIn("Invited", link)).close();
    assert.doesNotMatch(await (await admin.goto("/admin/log")).text(), /arena_/);
    await admin.goto("/admin");
    await admin.getByLabel("Closed").check();
    await press("Save");
    await newcomer.goto(link);
    await reads(newcomer, "[role=alert]", /^This arena takes no new players/);
  });

  await t.test("past the limit a newcomer is refused politely, but never a player", async () => {
    await admin.getByLabel("Limit on connections").fill("2");
    await press("Save");
    await troll.clock.install();
    await troll.goto("/play");
    await reads(troll, ".toast.connection", /^Sorry, the arena is full/);
    await bo.reload();
    await connected(bo);
    await admin.getByLabel("Limit on connections").fill("9");
    await press("Save");
    // It tries again by itself, within 15 s.
    await troll.clock.fastForward(15_000);
    await connected(troll);
    await reads(troll, ".toast.connection", "");
  });

  await t.test("it shuts down cleanly, and the game is there at the next start", async () => {
    await pressAndConfirm("Shut down");
    await reads(admin, "h1", "The arena is shutting down");
    assert.equal(await arena.exitCode(), 0);
    await place(bo, "h9");
    await arena.start();
    await agreeOn([ada, bo], ["h8", "h9"]);
    await admin.goto("/admin");
    await reads(admin, ".events", /The server started .* stopped\. .* root shut the arena down/);
  });

  arena.assertNoProblems();
});
