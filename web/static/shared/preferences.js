/**
 * A choice that the browser keeps.
 * @param {string} key
 * @param {string} [choice] A new one.
 */
export function preference(key, choice) {
  try {
    if (choice) localStorage.setItem(key, choice);
    return localStorage.getItem(key);
  } catch {
    // Where storage is forbidden, the choice lasts for this page.
    return null;
  }
}
