// Sheets that put a die, a throw or a whole turn right.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { tapsFromNow } from "../core/taps.js";
import { facePicker } from "../parts/dice.js";
import { keepButtons, throwRow } from "../table/throws.js";
import { totalForm } from "./total.js";

/** @typedef {ReturnType<typeof tapsFromNow>} Taps */

/** @param {Sent.Choice} choice @param {Taps} taps */
export const choiceButton = ({ label, tap }, taps) =>
  button(
    label,
    closing(() => taps(tap)),
  );

/** @param {Sent.ThrowView} thrown @param {number} place one past the last die adds a die */
export function mendDie(thrown, place, taps = tapsFromNow()) {
  const { move, dice } = thrown;
  const send = (/** @type {Sent.Tap} */ tap) => closing(() => taps(tap))();
  const picker = facePicker((face) => send({ do: "correct", move, die: place, face }), {
    current: dice[place]?.face,
  });
  if (!dice[place]) return openSheet("Which die is missing?", () => picker);
  const counting = thrown.counts
    ? { label: "Doesn't count", tap: { do: "discard", move } }
    : { label: "Count it", tap: { do: "count", move } };
  const keeps = keepButtons(thrown, send);
  openSheet("What does this die show?", () => [
    picker,
    el(
      "div.buttons",
      {},
      choiceButton({ label: "Not a die", tap: { do: "correct", move, die: place } }, taps),
      thrown.can_add && button("Add a missing die", () => mendDie(thrown, dice.length, taps)),
      choiceButton(counting, taps),
      thrown.hand_over && choiceButton(thrown.hand_over, taps),
    ),
    keeps && [el("h3", {}, "Or keep other dice"), el("div.buttons", {}, keeps)],
  ]);
}

/** @param {number} move any move of the turn */
export async function mendTurn(move) {
  const taps = tapsFromNow();
  /** @type {Sent.TurnView | null} */
  const turn = await attempt(`/api/games/${state().game?.id}/turns/${move}`);
  if (!turn) return;
  const rows = turn.throws.map((thrown) =>
    throwRow(thrown, mayPlay() ? (place) => mendDie(thrown, place, taps) : null),
  );
  const form = totalForm("The turn's true total", (total) => taps({ do: "total", move, ...total }));
  const mends = [{ label: "It was a farkle", tap: { do: "farkle", move } }, ...turn.mends];
  openSheet(`${turn.name}'s turn`, () => [
    el("p", {}, turn.sprung && `${turn.sprung}. `, `${turn.outcome}.`),
    rows.length > 0 && el("div.cloth.stack", {}, rows),
    turn.faults.map((fault) => el("p.note", {}, fault)),
    mayPlay() && [
      rows.length > 0 && el("p.note", {}, "Tap a die to correct it. Later totals follow."),
      form(),
      el(
        "div.buttons",
        {},
        mends.map((each) => choiceButton(each, taps)),
      ),
    ],
  ]);
}

/** @param {number} move @param {string} label */
export function mendAdjustment(move, label) {
  const takeOut = choiceButton(
    { label: "Take that out", tap: { do: "discard", move } },
    tapsFromNow(),
  );
  openSheet(label, () => mayPlay() && takeOut);
}
