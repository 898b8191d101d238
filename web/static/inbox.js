import { showPartsAndCalls, unreadPrefix } from "./calls.js";
import { sendTyped } from "./chat.js";
import { Line } from "./line.js";

/**
 * The list of conversations, and the one that is open. The socket's address says with whom that is.
 * @param {HTMLElement} root
 */
export function begin(root) {
  const title = document.title;
  const latestId = () => Number([...root.querySelectorAll(".said")].at(-1)?.getAttribute("data-key") ?? 0);
  let readId = latestId();
  const markRead = async () => {
    const [before, through] = [readId, latestId()];
    if (document.hidden || through <= before) return;
    readId = through;
    if (await line.ask({ do: "read", through }, { isRepeatable: true })) readId = before;
  };
  const line = new Line(`/live${location.pathname}`, ({ parts }) => {
    showPartsAndCalls(parts ?? {});
    document.title = unreadPrefix() + title;
    markRead();
  });
  document.addEventListener("visibilitychange", markRead);

  const input = root.querySelector(".write [name=text]");
  if (!(input instanceof HTMLInputElement)) return;
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    root.querySelector(".exchange")?.scrollTo(0, 0);
    sendTyped(line, "write", input);
  });
}
