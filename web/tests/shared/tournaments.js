// Submitting tournaments, and deciding when their games may be played.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";

export const copies = (bot, count) => Array(count).fill(bot);

export function toml(settings) {
  const all = { game: "othello", seed: 3, "move-time": "20ms", ...settings };
  return Object.entries(all).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}

/** Olga, who uses the command. */
export async function organizer(arena) {
  const token = await arena.run("arena", ["admin", "token", "olga", "--role", "organizer", "--data", "data"]);
  const command = (...args) => arena.run("arena", args.map(String), token);
  const create = async (settings, ...flags) => {
    await writeFile(join(arena.folder, "cup.toml"), toml(settings));
    return JSON.parse(await command("tournament", "submit", "cup.toml", "--json", ...flags));
  };
  return { command, create };
}

/** The games that `start` queues wait for `releaseGames`, so that a page can be open before the first is played. */
export async function holdGames(arena, start) {
  await arena.sql("ALTER TABLE queue ALTER leased_until SET DEFAULT 'infinity'");
  const started = await start();
  await arena.sql("ALTER TABLE queue ALTER leased_until SET DEFAULT 'epoch'");
  return started;
}

export function releaseGames(arena, count) {
  return arena.sql(`UPDATE queue SET leased_until = 'epoch' WHERE leased_until = 'infinity' AND number <= ${count}`);
}
