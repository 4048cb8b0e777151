// What is printed: a whole scorepad, drawn apart from the page and only as the printer asks for it.
import { el, render } from "../core/dom.js";
import { hasState, state } from "../core/state.js";
import { day } from "../core/words.js";
import { padDown } from "./scorepad.js";

/** @type {Sent.GameView | null} a past game, for as long as it is being looked at */
let chosen = null;

/** @param {Sent.GameView | null} game */
export function putOnPaper(game) {
  chosen = game;
}

function draw() {
  const game = chosen ?? (hasState() ? state().game : null);
  render(
    /** @type {Element} */ (document.getElementById("paper")),
    game && [
      el("h2", {}, `${game.rules.name}, ${day(game.date)}`),
      el("p", {}, game.result),
      padDown(game, game.rows, true),
    ],
  );
}

// Safari on a phone may say only that the medium has changed.
addEventListener("beforeprint", draw);
matchMedia("print").addEventListener?.("change", ({ matches }) => matches && draw());
