// Dice, drawn.
import { button, el } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {number} face 0 for a die that nobody has seen */
export function die(face) {
  const pips = PIPS[face].map((place) => el(`i.pip.at-${place}`));
  return el("span.die", { "aria-hidden": true }, face ? pips : "?");
}

/** The six faces to choose from. @param {(face: number) => any} chosen @param {number} [current] */
export function facePicker(chosen, current) {
  const choice = (face) =>
    button(die(face), () => chosen(face), {
      class: "die-button",
      "aria-label": face,
      "aria-current": face === current || null,
      "data-face": face,
    });
  return el("div.dice.picker", { role: "group", "aria-label": "Faces" }, FACES.map(choice));
}
