// A moment for a farkle, hot dice, a meld or a change of lead. It ends at the next step of the game.

import { el, redraw } from "../core/dom.js";
import { last } from "../core/lists.js";
import { watchSteps } from "../core/state.js";

const A_MOMENT = 4000; // milliseconds

/** @type {Sent.Banner[]} */
let showing = [];
let timer = 0;

watchSteps(({ highlights }) => {
  showing = highlights;
  clearTimeout(timer);
  timer = setTimeout(() => {
    showing = [];
    redraw();
  }, A_MOMENT);
});

/** One at a time. @param {{kind: string, text: string} | null} lasting what shows once the moment is over */
export function highlightsView(lasting) {
  const own = last(showing) ?? lasting;
  return own && el("p.highlight", { key: own.text, class: own.kind }, own.text);
}
