// What the referee wants to know, with the likeliest answer first.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { tap } from "../core/taps.js";
import { facePicker } from "../parts/dice.js";

const WHOSE = {
  move: null,
  die: null,
  about: null,
  text: "I may have missed some play. Whose turn is it?",
};

let putOff = "";

/** @param {Sent.GameView} game */
export function questionCard(game) {
  const question =
    game.whose && state().camera.source !== "none"
      ? { ...WHOSE, answers: game.whose }
      : game.questions[0];
  if (!question) return null;
  const { move, die, about, text, answers } = question;
  const key = [game.id, move, die, text].join();
  const putting = (/** @type {string} */ off) => () => {
    putOff = off;
  };
  if (key === putOff)
    return button("Answer the question", putting(""), { class: "main small asking" });
  const closeUp = el("img", {
    src: `/api/close-up/${move}/${die}?${game.revision}`,
    alt: "The die in question",
    hidden: true,
    onload: (/** @type {any} */ event) => event.target.removeAttribute("hidden"),
  });
  const more = move && game.more_questions > 0 && ` (${game.more_questions} more to ask)`;
  return el(
    "div.question",
    { key, role: "group", "aria-label": "Question" },
    el(
      "div.asked",
      {},
      die !== null && closeUp,
      el("p", {}, about && el("small", {}, about), text, more),
    ),
    mayPlay() && [
      die !== null && facePicker((face) => tap({ do: "correct", move, die, face })),
      el(
        "div.buttons",
        {},
        answers.map((each, rank) =>
          button(each.label, () => tap(each.tap), { class: ["small", !rank && "main"] }),
        ),
        button("Later", putting(key), { class: "small quiet" }),
      ),
    ],
  );
}
