/** @import { Chat } from "./chat.js" */
import { clicked, find, setText } from "../shared/dom.js";

/**
 * A click on someone else's name offers what can be done with them. Each offer has their id, since the name may be
 * somebody else's by the time that it is taken up.
 * @param {Chat} chat
 */
export function enablePersonMenu(chat) {
  const menu = find(document, ".person-menu", HTMLDialogElement);
  /** @param {string} name */
  const item = (name) => menu.querySelector(`[data-item=${name}]`);
  item("message")?.addEventListener("click", () => menu.close());
  menu.addEventListener("click", (event) => event.target === menu && menu.close());
  document.addEventListener("click", (event) => {
    const link = clicked(event, "a[data-person]");
    const id = link?.dataset.person;
    if (!id || id === document.body.dataset.userId) return;
    event.preventDefault();
    const name = link.textContent ?? "";
    const encoded = encodeURIComponent(name);
    setText(menu.querySelector("h2"), name);
    item("challenge")?.setAttribute("href", `/tables/new?with=person&opponent=${encoded}&opponent_id=${id}`);
    item("message")?.setAttribute("href", `/inbox/${id}/${encoded}`);
    item("profile")?.setAttribute("href", `/people/${encoded}?id=${id}`);
    item("blocking")?.setAttribute("action", `/people/${encoded}?id=${id}&next=${location.pathname}`);
    const isBlocked = chat.hasBlocked(Number(id));
    for (const offer of ["message", "block"]) item(offer)?.toggleAttribute("hidden", isBlocked);
    item("unblock")?.toggleAttribute("hidden", !isBlocked);
    menu.showModal();
  });
}
