/** @import { Connection } from "./connection.js" */
import { showRefusal } from "../dialogs.js";

/**
 * Sends the field's text, and puts it back if it is refused.
 * @param {Connection} connection
 * @param {"say" | "write"} action
 * @param {HTMLInputElement} input
 */
export async function sendText(connection, action, input) {
  const text = input.value.trim();
  if (!text) return;
  input.value = "";
  const refusal = await connection.send({ do: action, text });
  if (!refusal) return;
  input.value ||= text;
  showRefusal(refusal.sentence);
}
