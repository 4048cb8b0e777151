// Short messages, which lie over the page so that nothing moves for them.
import { el, redraw } from "./dom.js";

const [LEAST_SHOWN, PER_LETTER] = [5000, 60]; // milliseconds, at a slow reader's pace

let message = "";
let fading = 0;

/** @param {string} text */
export function toast(text) {
  message = text;
  clearTimeout(fading);
  if (text) fading = setTimeout(clearToast, LEAST_SHOWN + PER_LETTER * text.length);
  redraw();
}

export function clearToast() {
  if (message) toast("");
}

export const toastView = () => el("div.toast", { role: "alert" }, message && el("p", {}, message));

// Whoever types is mending what was refused.
addEventListener("change", clearToast);
addEventListener("beforeinput", clearToast);
