// Dice, drawn.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";

// Places in a grid of three by three.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number} face 0 for a die that nobody has seen */
export function die(face) {
  const pip = (/** @type {number} */ at) =>
    el("i.pip", { style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } });
  const pips = face ? PIPS[face].map(pip) : "?";
  return el("span.die", { class: !face && "unknown", "aria-hidden": true }, pips);
}

/**
 * The six faces to choose from.
 * @param {(face: number) => any} chosen
 * @param {{current?: number, repeats?: boolean}} [options]
 */
export function facePicker(chosen, { current, repeats = false } = {}) {
  const choice = (/** @type {number} */ face) =>
    button(die(face), () => chosen(face), {
      class: "die-button",
      "aria-label": face,
      "aria-current": face === current || null,
      "data-key": face,
    });
  return el(
    "div.dice.picker",
    { role: "group", "aria-label": "Faces", "data-repeats": repeats },
    FACES.map(choice),
  );
}
