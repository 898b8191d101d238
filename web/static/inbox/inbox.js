import { findAll } from "../shared/dom.js";
import { unreadPrefix, updateFragmentsAndAlert } from "../shared/live/alerts.js";
import { Connection } from "../shared/live/connection.js";
import { sendText } from "../shared/live/send-text.js";

/**
 * The list of conversations, and the one that is open. The socket's address says with whom that is.
 * @param {HTMLElement} root
 */
function followInbox(root) {
  const title = document.title;
  const latestId = () => Number([...root.querySelectorAll(".said")].at(-1)?.getAttribute("data-key") ?? 0);
  let readId = latestId();
  const markRead = async () => {
    const [before, through] = [readId, latestId()];
    if (document.hidden || through <= before) return;
    readId = through;
    if (await connection.send({ do: "read", through }, { isRepeatable: true })) readId = before;
  };
  const connection = new Connection(`/live${location.pathname}`, ({ parts }) => {
    updateFragmentsAndAlert(parts ?? {});
    document.title = unreadPrefix() + title;
    markRead();
  });
  document.addEventListener("visibilitychange", markRead);

  const input = root.querySelector(".write [name=text]");
  if (!(input instanceof HTMLInputElement)) return;
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    root.querySelector(".exchange")?.scrollTo(0, 0);
    sendText(connection, "write", input);
  });
}

findAll(document, "[data-inbox]", HTMLElement).forEach(followInbox);
