// The newest throw on the felt, with the ways to put it right.

import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { last } from "../core/lists.js";
import { mayPlay } from "../core/screen.js";
import { named } from "../core/words.js";
import { eraseButton } from "../parts/number-pad.js";
import { mendDie } from "../sheets/mend.js";
import { edit, editsFromNow } from "../sheets/preview.js";
import { turnSheet } from "../sheets/turn.js";
import { keepChoice, throwRow } from "./throws.js";
import { check, eraseDie, keepTyped, tapInOrder, typed } from "./typing.js";

/** @param {Sent.TurnInPlay | null} turn */
function checkButton(turn) {
  const move = turn?.to_check;
  return move && button("Check", () => check(move), { class: "main small" });
}

/** Even of a turn that has ended. @param {Sent.GameView} game @param {Sent.TurnInPlay | null} turn */
export function lastThrow(game, turn) {
  if (game.landed) return el("div.last", {}, throwRow(game.landed, null), el("div.keeps"));
  const shown = turn?.throws.length ? turn : game.last_turn;
  const thrown = last(shown?.throws ?? []);
  if (!shown || !thrown) return el("div.last");
  const [handOver, current, first] = [thrown.hand_over, shown === turn, shown.move];
  const mending = [
    current && [checkButton(turn), keepChoice(thrown, tapInOrder)],
    handOver && button(handOver.label, () => edit(handOver.tap), { class: "small" }),
  ];
  // A computer's dice are never misread.
  const mends =
    mayPlay() && !game.players.some((each) => each.id === shown.player && each.computer);
  const whole = first && button("The whole turn", () => turnSheet(first, true));
  return el(
    "div.last",
    { class: turn && !current && "ended" },
    throwRow(thrown, mends ? (place) => mendDie(thrown, place, editsFromNow(), whole) : null),
    el(
      "div.keeps",
      {},
      !current && el("span.note", {}, named(shown.name), "'s last throw"),
      mends && mending,
    ),
  );
}

/** The dice that are being typed, which show before their score has come. @param {Sent.TurnInPlay} turn */
export function typedThrow(turn) {
  const { faces, draft } = typed;
  const scored = last(draft?.throws ?? []);
  const plain = { kept: false, unsure: false, advised: false };
  const dice = faces.map((face, i) => ({ ...(scored?.dice[i] ?? plain), face }));
  const slots = Array.from({ length: (turn.dice ?? 0) - faces.length }, () => el("span.slot"));
  return el(
    "div.last.typed",
    {},
    throwRow({ move: 0, counts: true, worth: "", dice }, null, slots, eraseButton(eraseDie)),
    el(
      "div.keeps",
      {},
      checkButton(draft),
      scored && keepChoice(scored, (keep) => keepTyped(keep.faces)),
    ),
  );
}
