// Short messages, which lie over the page so that nothing moves for them.
import { el, redraw } from "./dom.js";
import { watchSteps } from "./state.js";

const [LEAST_SHOWN, PER_LETTER] = [5000, 60]; // milliseconds, at a slow reader's pace
const SAME_STEP = 1500; // milliseconds in which a change to the game may be what a message is about

let message = "";
let [fading, shownAt] = [0, 0];

/** @param {string} text */
export function toast(text) {
  [message, shownAt] = [text, performance.now()];
  clearTimeout(fading);
  if (text) fading = setTimeout(clearToast, LEAST_SHOWN + PER_LETTER * text.length);
  redraw();
  queueMicrotask(() => document.querySelector(".toast p")?.scrollIntoView({ block: "nearest" }));
}

export function clearToast() {
  if (message) toast("");
}

export const toastView = () => el("div.toast", { role: "alert" }, message && el("p", {}, message));

watchSteps(() => performance.now() > shownAt + SAME_STEP && clearToast());
// Whoever types is mending what was refused.
addEventListener("change", clearToast);
addEventListener("beforeinput", clearToast);
