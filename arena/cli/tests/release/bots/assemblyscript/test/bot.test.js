import assert from "node:assert/strict";
import { test } from "node:test";

import { ask } from "arena-sdk/testing.js";

test("it takes every disc when it can", () => {
  assert.equal(ask("build/bot.wasm", "othello", "e6 f4 e3 f6 g5 d6 e7 f5").move, "c5");
});
