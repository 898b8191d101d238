// The arena behind real nginx and TLS, with deploy/nginx.conf and deploy/arena.toml.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import http from "node:http";
import https from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { Arena, PASSWORD, ROOT, makeToken, submit, submitCredentials, until, upload } from "../shared/harness.js";
import { agreeOn, button, playOut, reads, seatPair } from "../shared/tables.js";

const HOST = "arena.test";
const FORGED = { forwarded: "for=192.0.2.9;host=forged.test", "x-forwarded-for": "192.0.2.9", "x-forwarded-host": "forged.test", "x-forwarded-proto": "https" };
const ONE_ADDRESS = process.platform !== "linux" && "only Linux has all of 127.0.0.0/8";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Only names, ports and paths differ from the sample. */
async function startNginx(t, arena) {
  const [port, plainPort, folder] = [await freePort(), await freePort(), arena.folder];
  const extensions = `-addext subjectAltName=DNS:${HOST},IP:127.0.0.1 -addext basicConstraints=CA:FALSE`;
  const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${HOST} ${extensions} -keyout privkey.pem -out fullchain.pem`;
  await arena.run("openssl", certificate.split(" "));
  const sample = (await readFile(`${ROOT}/deploy/nginx.conf`, "utf8"))
    .replaceAll("/etc/letsencrypt/live/arena.example.org", folder)
    .replaceAll("arena.example.org", HOST)
    .replace("listen 80", `listen 127.0.0.1:${plainPort}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(":8080;", `:${arena.port};`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${folder}/${kind};`);
  const whole = `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${temporary.join(" ")}\n${sample} }`;
  await writeFile(join(folder, "nginx.conf"), whole);
  const nginx = spawn(process.env.NGINX_BIN ?? "nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], { stdio: "inherit" });
  // Not SIGTERM, on which it would miss its folder.
  t.after(() => nginx.kill("SIGKILL"));
  const redirect = () => fetch(`http://127.0.0.1:${plainPort}/play?x`, { redirect: "manual" }).catch(() => null);
  await until(async () => nginx.exitCode !== null || (await redirect()));
  assert.equal((await redirect()).headers.get("location"), "https://127.0.0.1/play?x");
  return { port, plainPort, ca: await readFile(join(folder, "fullchain.pem")) };
}

test("behind nginx", async (t) => {
  const ownFolders = ["--cache", process.env.ARENA_CACHE || "cache", "--metrics", "127.0.0.1:0", "--log-level", "warn"];
  const arena = await Arena.open(t, "--config", `${ROOT}/deploy/arena.toml`, ...ownFolders);
  const { port, plainPort, ca } = await startNginx(t, arena);
  const [origin, host] = [`https://${HOST}:${port}`, `${HOST}:${port}`];
  const outside = { baseURL: origin, ignoreHTTPSErrors: true };
  /** Through nginx, unless it is `direct`. Returns once the answer, or the socket, begins. */
  const ask = (path, { from, direct, body, headers } = {}) =>
    new Promise((resolve, reject) => {
      const place = direct ? { port: arena.port } : { port, ca, servername: HOST };
      const options = { ...place, host: "127.0.0.1", path, localAddress: from, method: body ? "POST" : "GET", agent: false };
      const request = (direct ? http : https).request({ ...options, headers: { host, ...headers } }, resolve);
      request.on("upgrade", resolve).on("error", reject).end(body);
    });
  const signIn = (name, password, { headers, ...route }) => {
    const body = String(new URLSearchParams({ name, password }));
    return ask("/sign-in", { ...route, body, headers: { "content-type": "application/x-www-form-urlencoded", ...headers } });
  };

  await arena.setupPath();
  const admin = await arena.visitor(outside);
  await admin.goto(arena.printed.match(/https:\/\/arena\.example\.org(\/setup\/\S+)/)[1]);
  await submitCredentials(admin, "root", PASSWORD);
  const token = await makeToken(admin);

  await t.test("cookies are secure, and links are those that visitors use", async () => {
    assert.ok((await admin.locator(".secret").innerText()).includes(`ARENA_URL=${origin}\n`));
    const cookies = await admin.context().cookies();
    assert.deepEqual(cookies.map(({ name, secure, httpOnly }) => [name, secure, httpOnly]).sort(), [["arena_known", true, true], ["arena_session", true, true]]);
    const page = await text(await ask("/sdk", { headers: FORGED }));
    assert.ok(page.includes(host) && !page.includes("forged.test"));
  });

  await t.test("the command logs in over TLS that the system trusts, and explains the redirect from http", async () => {
    const login = (url, variables = "") => arena.run("sh", ["-c", `echo '${PASSWORD}' | ${variables} "$ARENA_BIN" login ${url} --name root`]);
    await assert.rejects(login(`http://127.0.0.1:${plainPort}`), /redirects to https:\/\/127\.0\.0\.1; if that is your arena/);
    await assert.rejects(login(`https://127.0.0.1:${port}`), /name that file in SSL_CERT_FILE/);
    assert.match(await login(`https://127.0.0.1:${port}`, "SSL_CERT_FILE=fullchain.pem"), /^You are root at https:/);
  });

  await t.test("two people play over sockets", async () => {
    const pair = [await arena.visitor(outside), await arena.visitor(outside)];
    for (const [seat, page] of pair.entries()) {
      await page.goto("/");
      await submit(page, button(page, "Play now"));
      await page.goto("/account");
      await page.locator("[name=name]").fill(["Ada", "Bo"][seat]);
      await submit(page, button(page, "Save"));
    }
    await seatPair(...pair, { game: "gomoku" });
    await playOut(pair, ["h8", "i9", "j10"]);
    await agreeOn(pair, ["h8", "i9", "j10"]);
    await reads(pair[0], ".seat .name a", "Bo Ada");
    for (const page of pair) await page.close();
  });

  await t.test("events come as they happen", async () => {
    await writeFile(join(arena.folder, "cup.toml"), "game = 'othello'\nregistration = 'open'\nstart = 'nightly 02:00 UTC'");
    const { id } = JSON.parse(await arena.run("arena", ["tournament", "submit", "cup.toml", "--json"], token));
    const stream = await ask(`/api/v1/tournaments/${id}/events`, { headers: { "accept-encoding": "gzip" } });
    let heard = "";
    stream.on("data", (events) => (heard += events));
    await until(() => heard.includes('"status":"scheduled"'));
    await arena.run("arena", ["tournament", "cancel", String(id)], token);
    await until(() => heard.includes("event: end"));
  });

  await t.test("the limit on uploads is the arena's", async () => {
    await upload(admin, "large", await arena.largeFile("large.wasm", 3));
    assert.match(await admin.getByRole("alert").innerText(), /not a WebAssembly module/);
    await upload(admin, "large", await arena.largeFile("large.wasm", 40));
    await reads(admin, "[role=alert]", /32 MiB/);
  });

  await t.test("the origin is checked against the host that the visitor asked for", async () => {
    assert.equal((await signIn("root", PASSWORD, { headers: { origin } })).statusCode, 303);
    assert.equal((await signIn("root", PASSWORD, { headers: { ...FORGED, origin: "https://forged.test" } })).statusCode, 403);
  });

  await t.test("each visitor has their own limit, whatever they claim", { skip: ONE_ADDRESS }, async () => {
    for (const route of [{ from: "127.0.0.2" }, { from: "127.0.0.3", direct: true }]) {
      let claimed = 0;
      const guess = () => signIn("nobody", "guess", { ...route, headers: { "x-forwarded-for": `192.0.2.${++claimed}` } });
      // The minute may turn once.
      while ((await guess()).statusCode !== 429) assert.ok(claimed <= 20);
      assert.equal((await signIn("nobody", "guess", { from: "127.0.0.4" })).statusCode, 422);
    }
  });

  await t.test("the console has a socket's real address, and only the proxy is believed", { skip: ONE_ADDRESS }, async () => {
    const upgrade = { connection: "upgrade", upgrade: "websocket", "sec-websocket-version": 13, "sec-websocket-key": btoa("sixteen letters.") };
    const open = (route, from = origin) => ask("/live/lobby?tab=1", { ...route, headers: { ...FORGED, ...upgrade, origin: from } });
    for (const route of [{ from: "127.0.0.5" }, { from: "127.0.0.6", direct: true }]) {
      assert.equal((await open(route, "https://forged.test")).statusCode, 403);
      const { socket } = await open(route);
      await once(socket, "data");
      await admin.goto("/admin");
      await reads(admin, ".connections", new RegExp(` ${route.from} `));
      socket.destroy();
    }
    const cookies = (await signIn("root", PASSWORD, { from: "127.0.0.6", direct: true, headers: FORGED })).headers["set-cookie"].join();
    assert.ok(cookies.includes("arena_session") && !cookies.includes("Secure"));
  });

  arena.assertNoProblems();
});
