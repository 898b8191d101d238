/** @import { Chat } from "./chat.js" */
import { clicked, find, setText } from "./dom.js";

/**
 * A click on someone else's name offers what can be done with them.
 * @param {Chat} chat
 */
export function offerPersonMenu(chat) {
  const menu = find(document, ".person-menu", HTMLDialogElement);
  let name = "";
  menu.querySelector("[data-item=message]")?.addEventListener("click", () => {
    menu.close();
    chat.writeTo(name);
  });
  menu.addEventListener("click", (event) => event.target === menu && menu.close());
  document.addEventListener("click", (event) => {
    const chosen = clicked(event, "a[data-person]")?.dataset.person;
    if (!chosen || chosen === document.body.dataset.name) return;
    event.preventDefault();
    name = chosen;
    const encoded = encodeURIComponent(name);
    setText(menu.querySelector("h2"), name);
    find(menu, "[data-item=challenge]", HTMLAnchorElement).href = `/tables/new?with=person&opponent=${encoded}`;
    find(menu, "[data-item=profile]", HTMLAnchorElement).href = `/people/${encoded}`;
    menu.querySelector("[data-item=block]")?.setAttribute("action", `/people/${encoded}?next=${location.pathname}`);
    menu.showModal();
  });
}
