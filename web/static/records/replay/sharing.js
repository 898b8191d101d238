import { enableCopyButton } from "../../shared/copy-button.js";
import { showRefusal } from "../../shared/dialogs.js";
import { find } from "../../shared/dom.js";
import { say } from "../../shared/words.js";

/** Browsers refuse many changes of the address in a short time. */
const ADDRESS_DELAY_MS = 250;

/** The link to the position on a game's board, and its picture. */
export class Sharing {
  #field;
  #picture;
  #fileName = "";
  /** @type {number | undefined} */
  #timer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#field = find(root, ".link input", HTMLInputElement);
    this.#picture = find(root, "[data-picture=svg]", HTMLAnchorElement);
    enableCopyButton(find(root, ".link", HTMLElement));
    for (const part of root.querySelectorAll(".keys, dd > [hidden]")) part.removeAttribute("hidden");
    find(root, "[data-picture=png]", HTMLElement).addEventListener("click", (event) => {
      event.preventDefault();
      savePng(this.#picture.href, this.#fileName).catch(() => showRefusal(say("no-answer")));
    });
  }

  /** @param {{link: string, picture: string, fileName: string}} position */
  show({ link, picture, fileName }) {
    this.#field.value = location.origin + link;
    [this.#picture.href, this.#fileName] = [picture, fileName];
  }

  /** @param {string} query */
  putInAddress(query) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, "", location.pathname + query), ADDRESS_DELAY_MS);
  }
}

/**
 * @param {string} source
 * @param {string} name
 */
async function savePng(source, name) {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  Object.assign(document.createElement("a"), { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click();
}
