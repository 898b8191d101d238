import { findAll } from "../shared/dom.js";

/** @param {HTMLElement} form The archive's. */
function tidySearch(form) {
  form.addEventListener("formdata", (event) => {
    const fields = /** @type {FormDataEvent} */ (event).formData;
    for (const [name, value] of [...fields]) if (value === "") fields.delete(name);
    // The list shows the reader's own time, so the days are theirs too.
    const day = fields.get("from") ?? fields.get("to");
    if (day) fields.set("offset", String(-new Date(`${day}T12:00`).getTimezoneOffset()));
  });
}

findAll(document, "[data-search]", HTMLElement).forEach(tidySearch);
