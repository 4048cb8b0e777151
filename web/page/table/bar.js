// The buttons at the top of the page.
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { tap } from "../core/taps.js";
import { menuSheet, rulesSheet } from "../sheets/menu.js";
import { phonesSheet } from "../sheets/phones.js";

/** @param {Sent.State} state */
export function bar({ game, host }) {
  /** @param {string} label @param {boolean} usable @param {string} step */
  const stepButton = (label, usable, step) =>
    steadyButton(label, usable, () => tap({ do: step }), {
      "data-repeats": true,
      title: !usable && `There is nothing to ${step}.`,
    });
  return el(
    "nav",
    { "aria-label": "Game" },
    game &&
      mayPlay() && [
        stepButton("Undo", game.can_undo, "undo"),
        stepButton("Redo", game.can_redo, "redo"),
      ],
    game && button("Rules", () => rulesSheet(game)),
    host && button("Phones", () => phonesSheet(), { class: "roomy" }),
    button("Menu", menuSheet),
  );
}
