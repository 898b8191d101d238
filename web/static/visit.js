/** @import { News } from "./types.js" */
import { Chat } from "./chat.js";
import { Line } from "./line.js";
import { showParts } from "./parts.js";
import { offerPersonMenu } from "./person-menu.js";
import { play, prepareSounds } from "./sounds.js";

/**
 * What the lobby and a table's page share: live parts, chat, and the menu for names.
 * @param {string} path
 * @param {(news: News) => void} onNews Runs once the news is on the page.
 */
export function beginVisit(path, onNews) {
  const line = new Line(path, (news) => {
    const calls = urgentCalls();
    showParts(document, news.parts ?? {});
    if (urgentCalls().some((call) => !calls.includes(call))) play("call");
    if (news.chat) chat.show(news.chat);
    onNews(news);
  });
  const chat = new Chat(line);
  offerPersonMenu(chat);
  prepareSounds();
  return { line, chat };
}

export function urgentCalls() {
  return [...document.querySelectorAll(".call.urgent")];
}

/**
 * @param {string} subject
 * @param {boolean} isDue Whether someone is waiting for the reader.
 */
export function setTitle(subject, isDue) {
  document.title = (isDue ? "● " : "") + [subject, document.body.dataset.name, "Arena"].filter(Boolean).join(" · ");
}
