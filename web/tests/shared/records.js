// Opening and saving games as a person does.

import { readFile } from "node:fs/promises";
import { submit } from "./harness.js";
import { button } from "./tables.js";

/** White leaves an open three unanswered at move 6. */
export const WON_BY_BLACK = "h8h9i8i9j8a1g8f8k8";
/** Black must pass after c1. */
export const WITH_PASS = "d3c3b3b2f5a3a1c1e3";

export async function paste(page, text, rule) {
  await page.goto("/open");
  await page.getByLabel("Or paste").fill(text);
  if (rule) await page.getByLabel("Rule").selectOption(rule);
  await submit(page, button(page, "Open"));
}

/** `files` maps names to contents. */
export async function choose(page, files) {
  await page.goto("/open");
  const chosen = Object.entries(files).map(([name, content]) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) }));
  await page.locator("[type=file]").setInputFiles(chosen);
  await submit(page, page.locator(".open-form > button"));
}

/** The name and the bytes of what a click on this link saves. */
export async function download(page, link) {
  const [saved] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return [saved.suggestedFilename(), await readFile(await saved.path())];
}

export function link(scope, name) {
  return scope.getByRole("link", { name, exact: true });
}
