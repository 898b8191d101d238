// Two players and a spectator, through whole games of Othello.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Arena, stones, submit } from "../shared/harness.js";
import { agreeOn, button, click, guest, place, playOut, reads, seatPair, visit } from "../shared/tables.js";

const WHITE_WINS_AFTER_PASSES = `e6 f6 f5 d6 e7 f4 c4 b4 b3 d7 f3 f7 g8 f2 f1 g3 d8 g7 g6 e8 h3 e3 g4 c5 a4 c8 f8 g1 c6 g5 h5 h4
  h1 h7 c3 e2 g2 h8 d1 e1 d2 h2 pass c7 pass a2 a3 b2 a1 b5 d3 h6 b6 a6 b1 c1 b7 c2 pass a7 a8 a5 pass b8`.split(/\s+/);
const LEVEL_DISCS = `c4 e3 f4 c3 d2 g3 f5 f6 g5 f2 b4 h4 h2 d6 h5 h6 e1 b3 g7 f8 a3 a2 a1 f7 g4 e6 g6 h7 g8 g1 d7 c8
  d8 a4 e7 e8 b8 b2 d3 h8 c5 b6 f3 d1 c1 h3 b5 a8 e2 c6 f1 b1 a5 g2 c2 a6 h1 pass b7 c7 a7`.split(/\s+/);

test("people play Othello", async (t) => {
  const arena = await Arena.open(t);
  const everyone = [await guest(arena, "Ada"), await guest(arena, "小波"), await guest(arena, "Cy")];
  const [ada, bo, cy] = everyone;

  await t.test("in Othello, each pass is announced, each move is the real mover's, and undo crosses a pass", async () => {
    const moves = WHITE_WINS_AFTER_PASSES;
    await visit(cy, await seatPair(ada, bo, { game: "othello" }));
    assert.deepEqual(await cy.locator(".legal").evaluateAll((all) => all.map((mark) => mark.dataset.point).sort()), ["c4", "d3", "e6", "f5"]);
    await click(ada, "a1");
    await reads(ada, ".toast.refused", "That flips no disc.");

    for (const [ply, move] of moves.entries()) {
      const [mover, other] = ply % 2 ? [bo, ada] : [ada, bo];
      if (move !== "pass") {
        await place(mover, move);
        await cy.locator(`.stone.last.${ply % 2 ? "white" : "black"}[data-point=${move}]`).waitFor();
        continue;
      }
      const passer = ply % 2 ? "小波 (White)" : "Ada (Black)";
      for (const page of everyone) await reads(page, ".news", `${passer} had no legal move, and passed.`);
      await reads(other, ".headline", "Your turn");
      assert.match(await mover.locator(".spoken").textContent(), /passes\.$/);
      if (ply !== moves.indexOf("pass")) continue;
      await button(other, "Undo").click();
      await button(mover, "Accept").click();
      await agreeOn(everyone, moves.slice(0, ply - 1));
      await place(other, moves[ply - 1]);
    }
    await agreeOn(everyone, moves);
    await reads(cy, ".headline", "小波 won");
    const final = await stones(cy);
    await reads(cy, ".seat.near .count", String(final.filter((stone) => stone.endsWith("black")).length));
    await submit(cy, cy.getByRole("link", { name: "Replay" }));
    assert.deepEqual(await stones(cy), final);
  });

  await t.test("Othello can end early, and level discs draw", async () => {
    await visit(cy, await seatPair(ada, bo, { game: "othello", rated: true }));
    await playOut([ada, bo], "e6f4e3f6g5d6e7f5c5".match(/../g));
    for (const page of everyone) await reads(page, ".result", /^Black wins: 64–0 \(13–0 on the board\)/);
    await reads(cy, ".count", "0 13");
    for (const page of [ada, bo]) await button(page, "Rematch").click();
    await playOut([bo, ada], LEVEL_DISCS);
    for (const page of everyone) await reads(page, ".headline", "A draw");
    await reads(cy, ".result", /^Drawn: 32–32 · Replay Ada 1520 → 1518 −2 小波 1480 → 1482 \+2/);
    await reads(cy, ".seat.near small:has(.used)", /^1–1–0 Score 3/);
  });

  arena.assertNoProblems();
});
