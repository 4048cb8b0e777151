// Throws as rows of dice, and the keeps to choose from.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { figure } from "../core/words.js";
import { die } from "../parts/dice.js";

/** @param {Sent.ThrowView} thrown @param {((place: number) => any) | null} mend */
export function throwRow(thrown, mend) {
  /** @param {Sent.DieView} each @param {number} place */
  const one = ({ face, kept, unsure, advised }, place) =>
    button(die(face), () => mend?.(place), {
      class: ["die-button", kept && "kept", unsure && "unsure", advised && "starred"],
      "aria-label": [
        face || "Unseen",
        kept && "kept",
        unsure && "unsure",
        advised && "starred by the coach",
      ]
        .filter(Boolean)
        .join(", "),
      style: { "--place": place },
      disabled: !mend,
    });
  return el(
    "div.throw",
    { key: thrown.move, class: !thrown.counts && "stray" },
    el("div.dice", {}, thrown.dice.map(one)),
    el("span.worth", {}, thrown.worth),
  );
}

/** @param {Sent.ThrowView} thrown @param {(move: Sent.Tap) => any} send */
export function keepButtons({ move, keeps }, send) {
  /** @param {Sent.KeepView} keep */
  const one = ({ faces, points, chosen, advised }) =>
    button(
      [el("span.dice", {}, faces.map(die)), el("span.faces", {}, faces.join("")), figure(points)],
      () => chosen || send({ do: "keep", move, faces }),
      {
        key: faces.join(),
        class: ["keep small", advised && "advised"],
        "aria-pressed": chosen,
        "aria-label": `Keep ${faces.join(" ")} for ${figure(points)}`,
      },
    );
  const advisedFirst = [...keeps].sort((a, b) => Number(b.advised) - Number(a.advised));
  return keeps.length > 1 && advisedFirst.map(one);
}
