/**
 * Has each game's tab carry what is chosen in the form.
 * @param {HTMLElement} form
 */
export function begin(form) {
  const carry = () => {
    if (!(form instanceof HTMLFormElement)) return;
    for (const tab of form.querySelectorAll(".tabs a")) {
      if (!(tab instanceof HTMLAnchorElement)) continue;
      const query = new URLSearchParams(tab.search);
      for (const [name, value] of new FormData(form)) if (name !== "game") query.set(name, String(value));
      tab.search = query.toString();
    }
  };
  form.addEventListener("input", carry);
  // The browser may have put back earlier choices.
  addEventListener("pageshow", carry);
}
