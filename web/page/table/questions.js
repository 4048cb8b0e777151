// What the referee wants to know, with the likeliest answer first.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { tap } from "../core/taps.js";
import { facePicker } from "../parts/dice.js";
import { enlargeable, evidence } from "../parts/stills.js";
import { turnSheet } from "../sheets/turn.js";
import { whereCard } from "./whereabouts.js";

let putOff = "";

/** @param {Sent.GameView} game */
export function questionCard(game) {
  const [question] = game.questions;
  if (!(game.where || question)) return null;
  const about = game.where ? [!game.where.yes] : [question.move, question.die, question.text];
  const key = [game.id, ...about].join();
  const putting = (/** @type {string} */ off) => () => {
    putOff = off;
  };
  if (key === putOff)
    return button("Answer the question", putting(""), { class: "main small asking" });
  const later = button("Later", putting(key), { class: "small quiet" });
  return game.where ? whereCard(game.where, later) : throwCard(game, key, later);
}

/** @param {Sent.GameView} game @param {string} key @param {import("../core/dom.js").Child} later */
function throwCard(game, key, later) {
  const [{ move, die, faces, about, text, answers }] = game.questions;
  const rivalled = answers.some((each) => each.tap.do === "rival");
  const more = move && game.more_questions > 0 && ` (${game.more_questions} more to ask)`;
  return el(
    "div.question",
    { key, role: "group", "aria-label": "Question" },
    el(
      "div.asked",
      {},
      move && faces.length > 0 && enlargeable(evidence(move, faces, die)),
      el("p", {}, about && el("small", {}, about), text, more),
    ),
    mayPlay() && [
      die !== null && facePicker((face) => tap({ do: "correct", move, die, face, onward: true })),
      el(
        "div.buttons",
        {},
        answers.map((each, rank) =>
          button(each.label, () => tap(each.tap), { class: ["small", !rank && "main"] }),
        ),
        move &&
          button(rivalled ? "Neither" : "Open the turn", () => turnSheet(move), { class: "small" }),
        later,
      ),
    ],
  );
}
