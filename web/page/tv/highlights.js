// A moment for a farkle, hot dice, a meld or a change of lead. It ends at the next step of the game.
import { el, redraw } from "../core/dom.js";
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

export const highlightsView = () =>
  showing.length > 0 &&
  el(
    "div.highlights",
    {},
    showing.map(({ kind, text }) => el("p.highlight", { key: text, class: kind }, text)),
  );
