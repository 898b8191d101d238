import { findAll } from "../shared/dom.js";
import { updateFragments } from "../shared/live/fragments.js";

const REFRESH_MS = 2000;

/**
 * Keeps the console's lists fresh, and leaves its forms alone.
 * @param {HTMLElement} root
 */
async function refreshLists(root) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) continue;
    // While the server is away, the last lists stay.
    const html = await fetch("/admin").then((response) => response.text()).catch(() => "");
    const parts = new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-console] [data-part]");
    updateFragments(root, Object.fromEntries([...parts].map((part) => [part.getAttribute("data-part"), part.innerHTML])));
  }
}

findAll(document, "[data-console]", HTMLElement).forEach(refreshLists);
