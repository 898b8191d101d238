// What every page needs. A page that needs more links a script of its feature after this one.

import { showDates } from "./shared/dates.js";
import { enhanceForms } from "./shared/forms.js";
import { declineInPlace, listenForAlerts } from "./shared/live/alerts.js";

showDates(document);
enhanceForms();
declineInPlace();
if (document.body.dataset.name && !document.querySelector("[data-lobby], [data-table], [data-inbox]")) listenForAlerts();
