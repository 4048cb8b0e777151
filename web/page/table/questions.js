// What the referee wants to know: a score, a thrower or a face.
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { mayPlay, onTv } from "../core/screen.js";
import { REACTION, tap } from "../core/taps.js";
import { die as drawn } from "../parts/dice.js";
import { enlargeable, evidence } from "../parts/stills.js";
import { answers } from "../sheets/answers.js";
import { questionKey } from "../sound/asking.js";
import { whereCard } from "./whereabouts.js";

let putOff = "";
let [onScreen, replacedAt] = ["", -REACTION];

/** Whether a question is in view, and not put off. @param {Sent.GameView} game */
export const asks = (game) => Boolean(questionKey(game)) && questionKey(game) !== putOff;

/** @param {Sent.GameView} game */
export function questionCard(game) {
  const key = questionKey(game);
  if (key !== onScreen && key && onScreen) {
    replacedAt = performance.now();
    setTimeout(redraw, REACTION);
  }
  onScreen = key;
  if (!key) return null;
  const putting = (/** @type {string} */ off) => () => {
    putOff = off;
  };
  if (key === putOff)
    return button("Answer the question", putting(""), { class: "main small asking" });
  const later = button("Later", putting(key), { class: "small quiet" });
  return game.where ? whereCard(game.where, later, elsewhere([])) : factCard(game, key, later);
}

/** @param {Sent.Choice[]} likely */
const elsewhere = (likely) => [
  likely.length > 1 && el("p.likely", {}, `${likely.map((each) => each.label).join(" or ")}?`),
  el("p.note", {}, "Answer on the computer or a phone."),
];

/** There may be no picture of it, as after a restart. @param {number[]} faces */
const thrown = (faces) =>
  el("span.dice", { role: "img", "aria-label": faces.join(" ") }, faces.map(drawn));

/** @param {Sent.GameView} game @param {string} key @param {import("../core/dom.js").Child} later */
function factCard(game, key, later) {
  const [question] = game.questions;
  const { about, move, die, faces, when, text, why } = question;
  const more = game.more_questions > 0 && `${game.more_questions} more to ask`;
  const note = [when, why, more].filter(Boolean).join(" · ");
  // A finger that was on its way to the last question's answer must not land on this one's.
  const inert = performance.now() < replacedAt + REACTION;
  const picture = faces.length > 0 && evidence(move, faces, die);
  return el(
    "div.question",
    { key, role: "group", "aria-label": "Question", inert },
    el(
      "div.asked",
      {},
      picture && (onTv ? picture : enlargeable(picture)),
      el("p", {}, text, about === "thrower" && thrown(faces), note && el("small", {}, note)),
    ),
    mayPlay()
      ? answers(question, async (answer) => (await tap(answer)) === "done", later)
      : elsewhere(about === "face" ? [] : question.answers),
  );
}
