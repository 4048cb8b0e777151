// A TV that is not in shows a short code, for the computer to approve.
import { ask } from "../core/api.js";
import { el, redraw } from "../core/dom.js";

const ASK_AGAIN = 30_000; // milliseconds; a code lapses unless its TV keeps asking

let [code, trouble, askedAt] = ["", "", -ASK_AGAIN];

async function askForCode() {
  askedAt = performance.now();
  try {
    [code, trouble] = [(await ask("/api/tv", {})).code, ""];
  } catch (error) {
    [code, trouble] = ["", /** @type {Error} */ (error).message];
  }
  redraw();
  setTimeout(redraw, ASK_AGAIN);
}

export function pairingView() {
  if (performance.now() - askedAt >= ASK_AGAIN) askForCode();
  return el(
    "section.pairing.cloth",
    { "aria-label": "Join the table" },
    el("h2", {}, "On the computer, open Phones and type this code"),
    el("p.code", {}, code),
    trouble && el("p.warning", {}, trouble),
  );
}
