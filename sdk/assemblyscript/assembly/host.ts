// asconfig.json puts these in place of what AssemblyScript would ask of JavaScript.
import { write_log } from "./arena_v1";

export function log(line: string): void {
  const bytes = String.UTF8.encode(line + "\n");
  write_log(changetype<usize>(bytes), bytes.byteLength);
}

let isAborting = false;

export function onAbort(message: string | null, file: string | null, line: u32, column: u32): void {
  // Writing the message needs memory, which may be what has run out.
  if (!isAborting) {
    isAborting = true;
    log(`aborted at ${file ? file : "?"}:${line}:${column}: ${message ? message : "an assertion failed"}`);
  }
  unreachable();
}

export function onTrace(message: string, count: i32 = 0, a: f64 = 0, b: f64 = 0, c: f64 = 0, d: f64 = 0, e: f64 = 0): void {
  log(count > 0 ? `${message} ${[a, b, c, d, e].slice(0, count).join(", ")}` : message);
}

/** For `Math.random` before the game's own seed is known. */
export function firstSeed(): f64 {
  return 1;
}
