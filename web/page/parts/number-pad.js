// The number pad, on which all points are typed.
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { clearToast } from "../core/messages.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { figure } from "../core/words.js";
import { icon } from "./icons.js";

/** @import { Child } from "../core/dom.js" */

// Nearly every score ends in one of the two keys beside the 0.
const KEYS = [..."123456789", "50", "0", "00"];
const MOST_DIGITS = 6;
export const ERASE = "Backspace";
export const TYPE_FIRST = "Type the points first.";

/** @param {string} digits @param {string} key */
export const afterKey = (digits, key) =>
  key === ERASE ? digits.slice(0, -1) : String(Number((digits + key).slice(0, MOST_DIGITS)));

/** @param {() => any} erase */
export const eraseButton = (erase) =>
  button(icon("erase"), erase, { "aria-label": "Erase", "data-key": ERASE, "data-repeats": true });

/** @param {string} text */
export const display = (text) =>
  el("output", { "aria-label": "Points", class: !text && "empty" }, text || "Points");

/** @param {(key: string) => any} press @param {Child} above @param {Child} beside */
export function numberPad(press, above, beside) {
  const pressing = (/** @type {string} */ key) => () => {
    clearToast();
    press(key);
  };
  return el(
    "div.number-pad",
    {},
    el("div.display", {}, above),
    el(
      "div.digits",
      { role: "group", "aria-label": "Digits", "data-repeats": true },
      KEYS.map((key) => button(key, pressing(key), { "data-key": key })),
    ),
    el("div.beside", {}, eraseButton(pressing(ERASE)), beside),
  );
}

/**
 * A pad for a sheet, which closes once its points have been taken.
 * @param {(points: number) => Promise<unknown>} send
 * @returns {(beside?: Child) => Child}
 */
export function pointsForm(send) {
  let digits = "";
  const press = (/** @type {string} */ key) => {
    digits = afterKey(digits, key);
  };
  const save = closing(() => send(Number(digits)));
  return (beside) =>
    numberPad(press, display(digits && figure(Number(digits))), [
      beside,
      steadyButton("Save", digits, save, {
        class: "main",
        title: !digits && TYPE_FIRST,
        "data-key": "Enter",
      }),
    ]);
}

/**
 * Writes in a farkle. Under rules that fine one on the first throw, it asks which it was.
 * @param {(later: boolean | null | undefined) => Promise<unknown>} send
 */
export async function writeFarkle(send) {
  const kinds = state().game?.rules.farkles ?? [];
  if (kinds.length < 2) return send(null);
  /** @param {Sent.Choice} kind */
  const one = ({ label, tap }) =>
    button(
      label,
      closing(() => send(/** @type {Sent.FarkleTap} */ (tap).later)),
    );
  openSheet("Which throw was the farkle?", () => el("div.stack", {}, kinds.map(one)));
}

/** @param {Parameters<typeof writeFarkle>[0]} send */
export const farkleButton = (send) =>
  button(
    "Farkle",
    closing(() => writeFarkle(send)),
    { "data-key": "F" },
  );
