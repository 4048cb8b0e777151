// What the referee wants to know, with the likeliest answer first.
import { state, tap } from "./api.js";
import { facePicker } from "./dice.js";
import { button, el, named } from "./dom.js";

/** @param {import("./api.js").Game} game */
export function questionCards(game) {
  const whose = game.whose && { text: "I may have missed some play. Whose turn is it?", answers: game.whose, die: null };
  return [whose, ...game.questions].filter(Boolean).map((question) => card(question, game));
}

function card({ move, die, name, text, answers }, game) {
  const closeUp =
    die !== null &&
    el("img", {
      src: `/api/close-up/${move}/${die}`,
      alt: "The die in question",
      hidden: true,
      onload: (event) => (event.target.hidden = false),
    });
  const earlier = name && name !== game.turn?.name && [named(name), "'s turn: "];
  const answer = (each, rank) => button(each.label, () => tap(each.tap), { class: rank ? "" : "main" });
  return el(
    "div.question",
    { role: "group", "aria-label": "Question" },
    closeUp,
    el(
      "div",
      {},
      el("p", {}, earlier, text, move && game.more_questions > 0 && el("small", {}, ` (${game.more_questions} more to ask)`)),
      state.may_play && [
        die !== null && facePicker((face) => tap({ do: "correct", move, die, face })),
        el("div.buttons", {}, answers.map(answer)),
      ],
    ),
  );
}
