// Sheets that put a die, a throw or a whole turn right.
import { attempt, state, tap } from "./api.js";
import { facePicker } from "./dice.js";
import { button, el, figure } from "./dom.js";
import { totalForm } from "./keypad.js";
import { closing, openSheet } from "./sheet.js";
import { keepChoices, throwRows } from "./throws.js";

/** @param {import("./api.js").Tap} move */
const send = (move) => closing(() => tap(move))();

/** @param {{label: string, tap: import("./api.js").Tap}} offer */
const offered = (offer) => button(offer.label, () => send(offer.tap));

/** @param {Record<string, any>} thrown @param {number} place one past the last die adds a die */
export function mendDie(thrown, place) {
  const { move } = thrown;
  const current = thrown.dice[place];
  const picker = facePicker((face) => send({ do: "correct", move, die: place, face }), current?.face);
  if (!current) return openSheet("Which die is missing?", picker);
  openSheet(
    "What does this die show?",
    picker,
    keepChoices(thrown, send),
    el(
      "div.buttons",
      {},
      button("Not a die", () => send({ do: "correct", move, die: place })),
      thrown.can_add && button("Add a missing die", () => mendDie(thrown, thrown.dice.length)),
      thrown.counts
        ? button("Doesn't count", () => send({ do: "discard", move }))
        : button("Count it", () => send({ do: "count", move })),
      thrown.hand_over && offered(thrown.hand_over),
    ),
  );
}

/** @param {number} move any move of the turn */
export async function mendTurn(move) {
  const turn = await attempt(`/api/games/${state.game.id}/turns/${move}`);
  if (!turn) return;
  const throws = turn.throws.map((thrown) => ({ ...thrown, hand_over: null }));
  const mend = (thrown, place) => mendDie(turn.throws[throws.indexOf(thrown)], place);
  const outcome = turn.ending === "banked" ? `Banked ${figure(turn.points)}.` : "No score.";
  openSheet(
    `${turn.name}'s turn`,
    el("p", {}, turn.sprung && `Springboard from ${figure(turn.sprung)}. `, outcome),
    throws.length > 0 && el("div.felt", {}, throwRows({ ...turn, throws }, mend)),
    turn.faults.map((fault) => el("p.note", {}, fault)),
    state.may_play && [
      throws.length > 0 && el("p.note", {}, "Tap a die to correct it. Later totals follow."),
      totalForm("The turn's true total", (points) => send({ do: "total", move, points })),
      el("div.buttons", {}, button("It was a farkle", () => send({ do: "farkle", move })), turn.mends.map(offered)),
    ],
  );
}

/** Tapping a name gives that player the turn. @param {Record<string, any>} player */
export function giveTurn(player) {
  const { turn } = state.game;
  if (!turn.begun) return tap({ do: "give turn", player: player.id });
  const stop = turn.why_not_bank || turn.short_by ? "scores nothing" : `banks ${figure(turn.points)}`;
  openSheet(
    `Give ${player.name} the turn?`,
    el(
      "div.menu",
      {},
      offered({ label: `${turn.name} ${stop}, and ${player.name} is next`, tap: { do: "pass turn", player: player.id } }),
      offered({ label: `These throws were ${player.name}'s`, tap: { do: "give turn", player: player.id } }),
    ),
  );
}
