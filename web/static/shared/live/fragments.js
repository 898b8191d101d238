// Brings parts of a page up to the server's HTML. Elements that stay are kept, and with them the
// focus, the scrolling and a click that is under way.

import { showDates } from "../dates.js";

/**
 * @param {ParentNode} root
 * @param {Record<string, string>} parts HTML that the server has rendered and escaped.
 */
export function updateFragments(root, parts) {
  for (const [name, html] of Object.entries(parts)) {
    const part = root.querySelector(`[data-part="${name}"]`);
    if (!part) continue;
    const wanted = document.createElement("template");
    wanted.innerHTML = html;
    showDates(wanted.content);
    matchChildren(part, wanted.content);
  }
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? node.dataset.key : undefined;
}

/**
 * A child with a `data-key` is matched by that, and any other by its place.
 * @param {Element} parent
 * @param {ParentNode} wanted
 */
function matchChildren(parent, wanted) {
  const wantedKeys = new Set([...wanted.children].map(keyOf));
  for (const child of [...parent.children]) if (keyOf(child) && !wantedKeys.has(keyOf(child))) child.remove();
  const keyed = new Map([...parent.children].map((child) => [keyOf(child), child]));

  /** @type {ChildNode | null} */
  let next = parent.firstChild;
  /** @param {ChildNode} node */
  const discard = (node) => {
    next = node.nextSibling;
    node.remove();
  };
  for (const model of [...wanted.childNodes]) {
    const fitsByPlace = next && !keyOf(next) && next.nodeName === model.nodeName;
    /** @type {ChildNode | null | undefined} */
    const kept = keyOf(model) ? keyed.get(keyOf(model)) : fitsByPlace ? next : undefined;
    while (kept && next && next !== kept && !keyOf(next)) discard(next);
    if (kept && kept === next) next = kept.nextSibling;
    else parent.insertBefore(kept ?? model, next);
    if (kept) match(kept, model);
  }
  while (next) discard(next);
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function match(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  matchChildren(node, model);
}
