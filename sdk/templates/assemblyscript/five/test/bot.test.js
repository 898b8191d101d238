import assert from "node:assert/strict";
import { test } from "node:test";

import { ask } from "arena-sdk/testing.js";

test("it wins when it can", () => {
  assert.equal(ask("build/bot.wasm", "gomoku", "a1 a3 b1 b3 c1 c3 d1 d3").move, "e1");
});

test("it blocks a four", () => {
  assert.equal(ask("build/bot.wasm", "gomoku", "a1 a3 b1 c5 c1 e7 d1").move, "e1");
});
