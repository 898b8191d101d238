/** @import { RoomUpdate } from "./types.js" */
import { unreadPrefix, updateFragmentsAndAlert } from "../shared/live/alerts.js";
import { Connection } from "../shared/live/connection.js";
import { prepareSounds } from "../shared/sounds.js";
import { Chat } from "./chat.js";
import { enablePersonMenu } from "./person-menu.js";

/**
 * What the lobby and a table's page share: live parts, chat, and the menu for names.
 * @param {string} path
 * @param {(update: RoomUpdate) => void} onUpdate Runs once the update is on the page.
 */
export function joinRoom(path, onUpdate) {
  /** @type {Connection<RoomUpdate>} */
  const connection = new Connection(path, (update) => {
    updateFragmentsAndAlert(update.parts ?? {});
    if (update.chat) chat.show(update.chat);
    onUpdate(update);
  });
  const chat = new Chat(connection);
  enablePersonMenu(chat);
  // A private conversation must not take anyone away from a game.
  if (document.querySelector("[data-table]")) {
    for (const link of document.querySelectorAll(".inbox-link, [data-item=message]")) link.setAttribute("target", "_blank");
  }
  prepareSounds();
  return connection;
}

/**
 * @param {string} subject
 * @param {boolean} isDue Whether someone is waiting for the reader.
 */
export function setTitle(subject, isDue) {
  document.title = unreadPrefix() + (isDue ? "● " : "") + [subject, document.body.dataset.name, "Arena"].filter(Boolean).join(" · ");
}
