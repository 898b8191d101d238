import { answerCallsInPlace, listenForCalls } from "./calls.js";
import * as operatorsConsole from "./console.js";
import { guardForms } from "./forms.js";
import * as inbox from "./inbox.js";
import * as lobby from "./lobby.js";
import * as opener from "./opener.js";
import * as placing from "./placing.js";
import { Replay } from "./replay.js";
import * as search from "./search.js";
import { Stage } from "./stage.js";
import * as tableForm from "./table-form.js";
import * as table from "./table.js";
import { showDates } from "./times.js";

/** @type {Record<string, (root: HTMLElement) => unknown>} */
const SCRIPTS = {
  "[data-replay]": (root) => new Replay(root),
  "[data-live-tournament]": (root) => new Stage(root),
  "[data-lobby]": lobby.begin,
  "[data-inbox]": inbox.begin,
  "[data-opener]": opener.begin,
  "[data-search]": search.begin,
  "[data-placing]": placing.begin,
  "[data-table]": table.begin,
  "[data-new-table]": tableForm.begin,
  "[data-console]": operatorsConsole.begin,
};

showDates(document);
for (const [selector, begin] of Object.entries(SCRIPTS)) {
  for (const root of document.querySelectorAll(selector)) if (root instanceof HTMLElement) begin(root);
}
guardForms();
answerCallsInPlace();
if (document.body.dataset.name && !document.querySelector("[data-lobby], [data-table], [data-inbox]")) listenForCalls();
