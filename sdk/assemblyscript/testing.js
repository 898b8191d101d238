// Runs a built bot under Node.js, for its tests. Time is real here, and no limit is enforced.
import { readFileSync } from "node:fs";

const GAMES = ["gomoku", "gomoku-standard", "renju", "othello"];
const OTHELLO_DISCS = ["e4", "d5", "d4", "e5"];
const HEADER_BYTES = 64;
const MOVE_TIME_MS = 100;
const NO_EVALUATION = -(2 ** 31);

/**
 * @typedef {object} Answer
 * @property {string} move Such as "h8".
 * @property {number} [evaluation]
 * @property {number} [depth]
 * @property {string} log
 */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} arena_v1_buffer
 * @property {(length: number) => void} arena_v1_start
 * @property {(length: number) => number} arena_v1_choose
 * @property {(length: number) => bigint} arena_v1_swap2
 */

/**
 * What a fresh bot plays after these moves.
 * @param {string} path The module's.
 * @param {string} game Such as "renju".
 * @param {string} moves Legal ones, such as "h8 i9".
 * @returns {Answer}
 */
export function ask(path, game, moves) {
  return run(path, request(game, moves), (bot, length) => pointOf(bot.arena_v1_choose(length)));
}

/**
 * What a fresh bot answers in Swap2: "default", "black", "white", or its stones, such as "h8 i9".
 * @param {string} path The module's.
 * @param {string} game
 * @param {string} stones None, three or five.
 */
export function askSwap2(path, game, stones) {
  const bytes = request(game, stones);
  const question = [0, 3, 5].indexOf((bytes.length - HEADER_BYTES) / 2);
  if (question < 0) throw new Error("Swap2 asks after no stones, three or five");
  bytes[2] = 2 + question;
  return run(path, bytes, (bot, length) => {
    const code = bot.arena_v1_swap2(length);
    const [head = 0, ...points] = [0n, 16n, 32n, 48n].map((shift) => Number((code >> shift) & 0xffffn));
    return ["default", "black", "white"][head] ?? points.slice(0, head >> 8).map(pointOf).join(" ");
  }).move;
}

/** @param {number} code */
function pointOf(code) {
  return `${String.fromCharCode(97 + (code % 256))}${1 + (code >> 8)}`;
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes The request.
 * @param {(bot: Exports, length: number) => string} call
 * @returns {Answer}
 */
function run(path, bytes, call) {
  /** @type {Answer} */
  const answer = { move: "", log: "" };
  /** @type {Exports | undefined} */
  let bot = undefined;
  let began = performance.now();
  const imports = {
    time_left: () => BigInt(Math.max(0, Math.floor(1000 * (began + MOVE_TIME_MS - performance.now())))),
    write_log: (/** @type {number} */ address, /** @type {number} */ length) => {
      if (bot) answer.log += new TextDecoder().decode(new Uint8Array(bot.memory.buffer, address, length));
    },
    report: (/** @type {number} */ evaluation, /** @type {number} */ depth) => {
      answer.evaluation = evaluation === NO_EVALUATION ? undefined : evaluation;
      answer.depth = depth || undefined;
    },
  };
  try {
    bot = /** @type {Exports} */ (new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { arena_v1: imports }).exports);
    new Uint8Array(bot.memory.buffer).set(bytes, bot.arena_v1_buffer());
    bot.arena_v1_start(bytes.length);
    began = performance.now();
    const move = call(bot, bytes.length);
    return { ...answer, move };
  } catch (cause) {
    throw new Error(`the bot failed: ${answer.log || cause}`, { cause });
  }
}

/**
 * @param {string} game
 * @param {string} moves
 */
function request(game, moves) {
  if (!GAMES.includes(game)) throw new Error(`there is no game ${game}; use one of ${GAMES.join(", ")}`);
  const discs = game === "othello" ? OTHELLO_DISCS : [];
  const played = moves.toLowerCase().match(/[a-z]\d+/g) ?? [];
  const entries = [...discs, ...played].flatMap((point) => [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1]);
  const bytes = new Uint8Array(HEADER_BYTES + entries.length);
  bytes.set([HEADER_BYTES, 0, 1, GAMES.indexOf(game), game === "othello" ? 8 : 15]);
  // No banks, and 256 MiB of memory.
  bytes.fill(0xff, 24, 40)[51] = 16;
  bytes.set([discs.length / 2, 0, discs.length / 2, 0, played.length, 0, ...entries], 58);
  return bytes;
}
