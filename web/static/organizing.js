// Conveniences for an organizer's pages, which all work without them.

import { clicked, find } from "./dom.js";
import { offerToCopy } from "./copying.js";

/** Fewer are quickly ticked one by one. */
const BOTS_WORTH_A_SEARCH = 6;

/** @param {HTMLFormElement} form */
function offerZones(form) {
  const zone = find(form, "[name=zone]", HTMLInputElement);
  // A form that is shown again keeps the zone that it was sent with.
  if ("fresh" in form.dataset && zone.value === zone.defaultValue) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zone.list?.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
}

/** @param {HTMLElement} picker */
function offerSearch(picker) {
  const [tools, search] = [find(picker, ".inline", HTMLElement), find(picker, "[type=search]", HTMLInputElement)];
  const bots = [...picker.querySelectorAll("label")].map((label) => ({ label, box: find(label, "input", HTMLInputElement) }));
  tools.hidden = bots.length < BOTS_WORTH_A_SEARCH;
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("input", () => {
    const sought = search.value.trim().toLowerCase();
    for (const { label, box } of bots) label.hidden = !box.checked && !box.value.toLowerCase().includes(sought);
  });
  tools.addEventListener("click", (event) => {
    const button = clicked(event, "button");
    if (!(button instanceof HTMLButtonElement)) return;
    for (const { box } of bots.filter(({ label }) => label.offsetParent)) box.checked = button.value === "all";
    picker.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

const form = document.querySelector("form.plan");
if (form instanceof HTMLFormElement) {
  offerZones(form);
  offerSearch(find(form, ".picker", HTMLElement));
  // It was for the form as it stood.
  form.addEventListener("input", () => form.querySelector(".estimate")?.remove());
}
const change = document.querySelector(".changing form:has([name=zone])");
if (change instanceof HTMLFormElement) offerZones(change);
for (const field of document.querySelectorAll("input.own-link")) {
  if (field instanceof HTMLInputElement) field.addEventListener("focus", () => field.select());
}
const link = document.querySelector("[data-link]");
if (link instanceof HTMLElement) offerToCopy(link);
