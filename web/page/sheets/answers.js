// The answers to a question. Under Other is every score or name that is not among the likely ones.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { tapsFromNow } from "../core/taps.js";
import { facePicker } from "../parts/dice.js";
import { pointsForm } from "../parts/number-pad.js";

/**
 * @param {Sent.QuestionView} question
 * @param {(answer: Sent.Tap) => Promise<boolean>} send
 * @param {import("../core/dom.js").Child} [more] another button
 */
export function answers(question, send, more = null) {
  const { about, move, die, others, typed } = question;
  const small = { class: "small" };
  return [
    about === "face" &&
      die !== null &&
      facePicker((face) => send({ do: "correct", move, die, face, onward: true })),
    el(
      "div.buttons.answers",
      { class: about },
      question.answers.map(({ label, tap }) => button(label, () => send(tap), small)),
      (typed || others.length > 0) && button("Other", () => other(question), small),
      more,
    ),
  ];
}

/** @param {Sent.QuestionView} question */
function other({ text, others, typed }) {
  const send = tapsFromNow();
  const form = typed && pointsForm((points) => send({ ...typed, points }));
  const choices = others.map(({ label, tap }) =>
    button(
      label,
      closing(() => send(tap)),
    ),
  );
  openSheet(text, () => (form ? form(choices) : el("div.buttons", {}, choices)), { over: true });
}
