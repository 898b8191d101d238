/**
 * A message in the page's language, from those that the component `words` in the templates carries.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  const message = document.querySelector(`[data-word="${key}"]`)?.textContent;
  if (!message) throw new Error(`the page has no message ${key}`);
  return message.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
