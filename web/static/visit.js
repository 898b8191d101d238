/** @import { News } from "./types.js" */
import { showPartsAndCalls, unreadPrefix } from "./calls.js";
import { Chat } from "./chat.js";
import { Line } from "./line.js";
import { offerPersonMenu } from "./person-menu.js";
import { prepareSounds } from "./sounds.js";

/**
 * What the lobby and a table's page share: live parts, chat, and the menu for names.
 * @param {string} path
 * @param {(news: News) => void} onNews Runs once the news is on the page.
 */
export function beginVisit(path, onNews) {
  const line = new Line(path, (news) => {
    showPartsAndCalls(news.parts ?? {});
    if (news.chat) chat.show(news.chat);
    onNews(news);
  });
  const chat = new Chat(line);
  offerPersonMenu(chat);
  // A private conversation must not take anyone away from a game.
  if (document.querySelector("[data-table]")) {
    for (const link of document.querySelectorAll(".inbox-link, [data-item=message]")) link.setAttribute("target", "_blank");
  }
  prepareSounds();
  return line;
}

/**
 * @param {string} subject
 * @param {boolean} isDue Whether someone is waiting for the reader.
 */
export function setTitle(subject, isDue) {
  document.title = unreadPrefix() + (isDue ? "● " : "") + [subject, document.body.dataset.name, "Arena"].filter(Boolean).join(" · ");
}
