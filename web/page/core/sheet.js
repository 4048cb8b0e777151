// The one dialog that slides over the page.
import { icon } from "../parts/icons.js";
import { button } from "./controls.js";
import { el, redraw } from "./dom.js";
import { clearToast, toastView } from "./messages.js";

/** @import { Child } from "./dom.js" */
/**
 * @typedef {object} Options
 * @property {boolean} [wide] for tables and plots
 * @property {boolean} [form] it keeps its height as it fills, and a tap beside it does not close it
 * @property {boolean} [fills] what it holds is stretched to that height
 * @property {boolean} [over] the sheet that is open comes back when this one closes
 * @property {() => void} [onclose]
 */

/** @typedef {string | (() => string)} Title */
/** @typedef {Options & {key: number, title: Title, view: () => Child, under: Sheet | null, scrolled: number}} Sheet */

/** @type {Sheet | null} */
let sheet = null;
let opened = 0;
let pressedBeside = false;

/** @param {Title} title @param {() => Child} view called at each drawing @param {Options} [options] */
export function openSheet(title, view, options = {}) {
  if (!options.over) closeSheets();
  if (sheet) sheet.scrolled = document.querySelector(".sheet-body")?.scrollTop ?? 0;
  document.querySelector("dialog")?.close();
  sheet = { ...options, key: ++opened, title, view, under: sheet, scrolled: 0 };
  redraw();
}

export function closeSheet() {
  const closed = sheet;
  sheet = closed?.under ?? null;
  // Closing it, and not only removing it, gives the focus back to what opened it.
  document.querySelector("dialog")?.close();
  closed?.onclose?.();
  if (closed) clearToast();
  redraw();
}

export function closeSheets() {
  while (sheet) closeSheet();
}

export const sheetIsOpen = () => sheet !== null;

let goingBack = false;

/** Keeps one more entry in the browser's history for as long as a sheet is open. */
export function letBackCloseSheets() {
  if (goingBack || Boolean(history.state?.sheet) === sheetIsOpen()) return;
  goingBack = !sheet;
  if (sheet) history.pushState({ sheet: true }, "");
  else history.back();
}

addEventListener("popstate", ({ state }) => {
  if (!goingBack && !state?.sheet) closeSheet();
  goingBack = false;
  redraw();
});
history.scrollRestoration = "manual";

/** A listener that closes the sheet once the action has worked. @param {() => Promise<any>} action */
export function closing(action) {
  return async () => {
    const own = sheet;
    if ((await action()) && own === sheet) closeSheet();
  };
}

export function sheetView() {
  const own = sheet;
  if (!own) return null;
  const isBeside = (/** @type {Event} */ event) => event.target === event.currentTarget;
  return el(
    "dialog",
    {
      key: own.key,
      class: [own.wide && "wide", own.form && "form", own.fills && "fills"],
      "aria-labelledby": "sheet-title",
      ondraw: (/** @type {HTMLDialogElement} */ dialog) => own === sheet && show(dialog, own),
      oncancel: closeSheet,
      onpointerdown: (/** @type {Event} */ event) => {
        pressedBeside = isBeside(event);
      },
      onclick: (/** @type {Event} */ event) =>
        pressedBeside && isBeside(event) && !own.form && closeSheet(),
    },
    el(
      "div.sheet-head",
      {},
      el("h2", { id: "sheet-title" }, typeof own.title === "string" ? own.title : own.title()),
      button(icon("close"), closeSheet, { class: "quiet", "aria-label": "Close" }),
    ),
    el("div.sheet-body", { tabindex: 0 }, own.view()),
    toastView(),
  );
}

/** @param {HTMLDialogElement} dialog @param {Sheet} own */
function show(dialog, { scrolled }) {
  if (dialog.open) return;
  dialog.showModal();
  const first = dialog.querySelector("[autofocus]") ?? dialog.querySelector(".sheet-body");
  if (first instanceof HTMLElement) first.focus();
  dialog.querySelector(".sheet-body")?.scrollTo(0, scrolled);
}
