// The one dialog that slides over the page, and short messages.
import { button, el, fill, part } from "./dom.js";

/** @type {HTMLDialogElement | null} */
let dialog = null;
let fading;

/**
 * @param {string} title
 * @param {...import("./dom.js").Child} children
 * @returns {HTMLElement} the sheet's body, for filling again
 */
export function openSheet(title, ...children) {
  closeSheet();
  const body = el("div.sheet-body", { tabindex: 0 }, children);
  const own = el(
    "dialog",
    { "aria-labelledby": "sheet-title", onclose: () => own.remove() },
    el(
      "div.sheet-head",
      {},
      el("h2", { id: "sheet-title" }, title),
      button("✕", closeSheet, { class: "quiet", "aria-label": "Close" }),
    ),
    el("p.refusal", { role: "alert" }),
    body,
  );
  // A stray tap beside a long form must not lose it.
  own.addEventListener("pointerdown", (event) => event.target === own && !body.querySelector("fieldset") && closeSheet());
  document.body.append((dialog = own));
  own.showModal();
  (body.querySelector("[autofocus]") ?? body).focus();
  return body;
}

export function closeSheet() {
  dialog?.close();
  dialog?.remove();
  dialog = null;
}

export const sheetIsOpen = () => Boolean(dialog?.open);

/** A listener that closes the sheet once the action has worked. @param {() => Promise<any>} action */
export function closing(action) {
  return async (event) => {
    event?.preventDefault();
    const own = dialog;
    if ((await action()) && own === dialog) closeSheet();
  };
}

/** @param {string} text */
export function toast(text) {
  if (sheetIsOpen()) return fill(dialog.querySelector(".refusal"), text);
  fill(part("toast"), el("p", {}, text));
  clearTimeout(fading);
  fading = setTimeout(clearToast, 3000 + 50 * text.length);
}

export const clearToast = () => fill(part("toast"));
