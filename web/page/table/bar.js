// The buttons at the top of the page.
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { tap } from "../core/taps.js";
import { icon } from "../parts/icons.js";
import { menuSheet } from "../sheets/menu.js";

/** Undo keeps its place when it runs out, or Redo would slide under the finger. @param {Sent.State} state */
export function bar({ game }) {
  const repeats = { "data-repeats": true };
  return el(
    "nav",
    { "aria-label": "Game" },
    game &&
      mayPlay() && [
        game.can_redo && button([icon("redo"), "Redo"], () => tap({ do: "redo" }), repeats),
        (game.can_undo || game.can_redo) &&
          steadyButton([icon("undo"), "Undo"], game.can_undo, () => tap({ do: "undo" }), {
            ...repeats,
            title: !game.can_undo && "There is nothing to undo.",
          }),
      ],
    button([icon("menu"), "Menu"], menuSheet),
  );
}
