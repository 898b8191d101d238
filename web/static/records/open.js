import { find, findAll } from "../shared/dom.js";

/** @param {HTMLElement} form The Open page's. Files that are dropped or pasted anywhere on the page open at once. */
function acceptFiles(form) {
  const [field, button] = [find(form, "[type=file]", HTMLInputElement), find(form, "button", HTMLButtonElement)];
  // A browser shows a broken connection, and not the server's refusal, when that comes in mid-upload.
  const checkSize = () => {
    const bytes = [...(field.files ?? [])].reduce((sum, file) => sum + file.size, 0);
    field.setCustomValidity(bytes > Number(form.dataset.maxMib) * 2 ** 20 ? (form.dataset.tooLarge ?? "") : "");
  };
  /**
   * @param {Event} event
   * @param {DataTransfer | null} transfer
   */
  const open = (event, transfer) => {
    form.classList.remove("hovered");
    if (!transfer?.files.length) return;
    event.preventDefault();
    field.files = transfer.files;
    find(form, "textarea", HTMLTextAreaElement).value = "";
    checkSize();
    button.click();
  };
  field.addEventListener("change", checkSize);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.add("hovered");
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || form.classList.remove("hovered"));
  document.addEventListener("drop", (event) => open(event, event.dataTransfer));
  document.addEventListener("paste", (event) => {
    open(event, event.clipboardData);
    // Text goes to its field, wherever the focus is.
    if (!event.defaultPrevented) find(form, "textarea", HTMLTextAreaElement).focus();
  });
}

findAll(document, "[data-max-mib]", HTMLElement).forEach(acceptFiles);
