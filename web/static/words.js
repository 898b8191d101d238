/**
 * A message in the page's language, as templates/base.html carries it.
 * @param {"play" | "pause" | "start" | "pass" | "gameNumber" | "statusAtMove" | "statusReplay"} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return (document.body.dataset[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
