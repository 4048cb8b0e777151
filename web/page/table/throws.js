// Throws as rows of dice, and the keeps to choose from.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { figure } from "../core/words.js";
import { die } from "../parts/dice.js";

/** @import { Child } from "../core/dom.js" */

const OVER = { over: true };

/**
 * @param {Pick<Sent.ThrowView, "move" | "dice" | "counts" | "worth">} thrown
 * @param {((place: number) => any) | null} mend
 * @param {Child} [slots] for dice that are yet to come
 * @param {Child} [end] in place of its worth
 */
export function throwRow(thrown, mend, slots, end) {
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
    el("div.dice", {}, thrown.dice.map(one), slots),
    end ?? el("span.worth", {}, thrown.worth),
  );
}

/** The coach's keep, and one button for all the others. @param {Sent.ThrowView} thrown @param {(move: Sent.KeepTap) => Promise<unknown>} send */
export function keepChoice({ move, keeps }, send) {
  /** @param {Sent.KeepView} keep @param {() => any} action */
  const one = ({ faces, points, chosen, advised }, action) =>
    button([el("span.dice", {}, faces.map(die)), figure(points)], action, {
      class: ["keep", advised && "advised"],
      "aria-pressed": chosen,
      "aria-label": `Keep ${faces.join(" ")} for ${figure(points)}`,
    });
  const choosing = (/** @type {Sent.KeepView} */ { faces }) => send({ do: "keep", move, faces });
  const all = keeps.map((keep) =>
    one(
      keep,
      closing(() => choosing(keep)),
    ),
  );
  const open = () => openSheet("Which dice are kept?", () => el("div.buttons", {}, all), OVER);
  const advised = keeps.find((keep) => keep.advised && !keep.chosen);
  return [
    advised && one(advised, () => choosing(advised)),
    keeps.length > 1 && button("Keep other dice", open, { class: "small" }),
  ];
}
