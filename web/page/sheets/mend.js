// Sheets that put one die or one adjustment right.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { closing, openSheet } from "../core/sheet.js";
import { facePicker } from "../parts/dice.js";
import { evidence } from "../parts/stills.js";
import { editsFromNow } from "./preview.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Edits } from "./preview.js" */

/** @param {Sent.Choice} choice @param {Edits} taps */
export const choiceButton = ({ label, tap }, taps) =>
  button(
    label,
    closing(() => taps(tap)),
  );

/** @param {Sent.ThrowView} thrown */
export const facesOf = (thrown) => thrown.dice.map((each) => each.face);

/** @param {Sent.ThrowView} thrown @returns {Sent.Choice} */
export const counting = ({ move, stray }) =>
  stray
    ? { label: "Count it", tap: { do: "count", move } }
    : { label: "Doesn't count", tap: { do: "discard", move } };

/**
 * @param {Sent.ThrowView} thrown
 * @param {number} place
 * @param {Edits} [edits]
 * @param {Child} [more] another button
 */
export function mendDie(thrown, place, edits = editsFromNow(), more = null) {
  const { move, dice } = thrown;
  const send = (/** @type {Sent.Tap} */ tap) => closing(() => edits(tap))();
  let adding = false;
  const add = () => {
    adding = true;
  };
  const others = el(
    "div.buttons",
    {},
    choiceButton({ label: "Not a die", tap: { do: "correct", move, die: place } }, edits),
    thrown.can_add && button("Add a missing die", add),
    choiceButton(counting(thrown), edits),
    thrown.hand_over && choiceButton(thrown.hand_over, edits),
    more,
  );
  const view = () => {
    const die = adding ? dice.length : place;
    return [
      evidence(move, facesOf(thrown), adding ? null : place),
      facePicker((face) => send({ do: "correct", move, die, face }), { current: dice[die]?.face }),
      !adding && others,
    ];
  };
  const title = () => (adding ? "Which die is missing?" : "What does this die show?");
  openSheet(title, view, { over: true });
}

/** @param {number} move @param {string} label */
export function mendAdjustment(move, label) {
  const takeOut = choiceButton(
    { label: "Take that out", tap: { do: "discard", move } },
    editsFromNow(),
  );
  openSheet(label, () => mayPlay() && takeOut);
}
