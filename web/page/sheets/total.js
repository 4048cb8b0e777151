// A whole turn, as its total.
import { field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { tapsFromNow } from "../core/taps.js";

// A mark that groups thousands has three digits after it. Any other is a decimal point.
const POINTS = " *([0-9]+|[0-9]{1,3}([,. ][0-9]{3})+)([.,]00?)? *";

export function totalSheet() {
  const send = tapsFromNow();
  const sprung = state().game?.turn?.sprung;
  const form = totalForm(
    `Points for the whole turn${sprung ? ", with the springboard's" : ""}`,
    (more) => send({ do: "total", ...more }),
    true,
  );
  openSheet(`${state().game?.turn?.name}'s turn`, form);
}

/** @param {string} text @param {(text: string) => any} typed @param {boolean} [autofocus] */
export const pointsField = (text, typed, autofocus = false) =>
  field(text, typed, {
    inputmode: "numeric",
    pattern: POINTS,
    required: true,
    title: "A number of points, like 650",
    autofocus,
  });

/** @param {string} text as `pointsField` allows it */
export const pointsIn = (text) => Number(text.replace(/[.,]00? *$|\D/g, ""));

/**
 * @param {string} label
 * @param {(total: {points: number, leaving: number | null}) => Promise<boolean>} send
 * @param {boolean} [autofocus]
 */
export function totalForm(label, send, autofocus = false) {
  const total = { text: "", leaving: "" };
  const counts = Array.from({ length: state().game?.rules.most_left ?? 0 }, (_, i) =>
    String(i + 1),
  );
  /** @type {[string, string][]} */
  const options = [
    ["", "Not known"],
    ...counts.map((count) => /** @type {[string, string]} */ ([count, count])),
  ];
  return () =>
    el(
      "form.stack",
      {
        onsubmit: closing(() =>
          send({ points: pointsIn(total.text), leaving: Number(total.leaving) || null }),
        ),
      },
      el(
        "div.inline",
        {},
        el(
          "label",
          {},
          label,
          pointsField(total.text, (text) => Object.assign(total, { text }), autofocus),
        ),
        el("button.main", {}, "Write it in"),
      ),
      counts.length > 0 &&
        el(
          "label.setting",
          {},
          "Dice left for a springboard",
          select(options, total.leaving, (leaving) => Object.assign(total, { leaving })),
        ),
    );
}
