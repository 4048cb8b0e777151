// Dice typed by hand, and the taps that must keep their order with them. As for the camera, the
// number of dice says what was kept, so a throw goes in by itself only when no die can follow.
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { DOUBLE_TAP } from "../core/double-taps.js";
import { toast } from "../core/messages.js";
import { closeSheet, closing, openSheet } from "../core/sheet.js";
import { state, watch } from "../core/state.js";
import { seenFor, send, tap, tapsFromNow } from "../core/taps.js";

const A_THROW = 4000; // milliseconds; long enough to have thrown again

/** @type {number[]} */
let typed = [];
/** @type {Sent.GameView | null} the game as it was when the first die was typed */
let seen = null;
/** @type {{face: number, time: number, endedTurn: boolean} | null} the die that sent a throw in */
let lastDie = null;
/** @type {Promise<unknown>} presses wait for the throw before them, so quick ones are not lost */
let queue = Promise.resolve();
let [waiting, sending, typedAt] = [0, false, 0];
/** How many of the dice may have been a whole throw, since a long pause followed them. */
let beforePause = 0;

export const typedDice = () => typed;

/** @param {Sent.GameView | null} game */
const turnOf = (game) => [game?.id, game?.turn?.player, game?.last_turn?.move].join();
/** Names the throw that is due. A keep or a springboard leaves it the same. @param {Sent.GameView | null} game */
const throwOf = (game) => [turnOf(game), game?.turn?.throws.map((each) => each.move)].join();

watch(({ game }) => {
  if (!seen || throwOf(game) === throwOf(seen)) return;
  if (!sending) toast(`The game has moved on, so ${typed.join(" ")} was not entered.`);
  clearDice();
});

/** How many dice the next throw may have, the fewest first. @param {Sent.GameView} game */
export function countsFor({ turn, rules }) {
  const advised = turn?.throws.at(-1)?.keeps.find((keep) => keep.advised);
  const counts = [...new Set([...(turn?.counts ?? []), ...(advised ? [advised.leaves] : [])])];
  return counts.length ? counts.sort() : [rules.dice];
}

/** The keep that a throw of so many dice would mean. @param {Sent.TurnInPlay} turn @param {number} count */
export function keepLeaving(turn, count) {
  const keeps = turn.throws.at(-1)?.keeps.filter((keep) => keep.leaves === count) ?? [];
  return keeps.find((keep) => keep.chosen) ?? keeps[0];
}

/** @param {() => unknown} action */
function inOrder(action) {
  waiting++;
  queue = queue.then(action).finally(() => {
    waiting--;
    redraw();
  });
  return queue;
}

/** @param {number} face @param {boolean} [byKey] a typist may run on into the turn's next throw */
export function typeDie(face, byKey = false) {
  const time = performance.now();
  inOrder(async () => {
    const [{ game }, last] = [state(), lastDie];
    lastDie = null;
    if (!game?.turn) return;
    if (last?.face === face && time - last.time < DOUBLE_TAP && (last.endedTurn || !byKey))
      return toast(`That ${face} came twice at once, so it counts once.`);
    const most = Math.max(...countsFor(game));
    if (typed.length >= most) return toast("That is all the dice. Press Enter, or erase one.");
    seen ??= await seenFor("throw");
    if (time - typedAt > A_THROW && countsFor(game).includes(typed.length))
      beforePause = typed.length;
    typedAt = time;
    typed.push(face);
    if (typed.length < most) return;
    const first = typed.slice(0, beforePause).join(" ");
    if (first)
      toast(`Is this one throw? Press Enter. If ${first} was one, erase back to it first.`);
    else if (await enter())
      lastDie = { face, time, endedTurn: turnOf(state().game) !== turnOf(game) };
  });
}

export const enterDice = () => inOrder(enter);
export const eraseDie = () => inOrder(() => (typed.length > 1 ? typed.pop() : clearDice()));

export function clearDice() {
  [typed, seen, beforePause] = [[], null, 0];
}

/** @returns {Promise<boolean>} whether nothing is left to enter */
async function enter() {
  if (!seen) return true;
  const [faces, began] = [typed, seen];
  const current = () => {
    const { game } = state();
    return game && throwOf(game) === throwOf(began) ? game : began;
  };
  const { turn } = current();
  const other = turn && !turn.counts.includes(faces.length) && keepLeaving(turn, faces.length);
  sending = true;
  if (other)
    await send({ do: "keep", move: turn.throws.at(-1)?.move, faces: other.faces }, current());
  const outcome = await send({ do: "throw", faces }, current());
  sending = false;
  // Dice that were refused, or got no answer, stay to be mended or sent again.
  if (outcome !== "refused") clearDice();
  return outcome === "done";
}

/** Sends a keep or a springboard in turn with typed dice, since it says how many follow. @param {Sent.Tap} move */
export const tapInOrder = (move) => inOrder(() => tap(move));

/** Banks, after any dice that are still on their way in, unless those end the turn. */
export function bank() {
  const pressedOn = typed.length || waiting ? null : seenFor("bank");
  return inOrder(async () => {
    const turn = turnOf(state().game);
    if ((await enter()) && turn === turnOf(state().game))
      await send({ do: "bank" }, await (pressedOn ?? seenFor("bank")));
  });
}

export function farkle() {
  const pressedOn = seenFor("farkle");
  return inOrder(async () => {
    const doubt = state().game?.turn?.second_farkle;
    clearDice();
    if (doubt) secondFarkleSheet(doubt);
    else await send({ do: "farkle" }, await pressedOn);
  });
}

/** @param {string} doubt */
function secondFarkleSheet(doubt) {
  const taps = tapsFromNow();
  const yes = closing(() => taps({ do: "farkle" }));
  openSheet("Another farkle?", () => [
    el("p", {}, doubt),
    el(
      "div.buttons",
      {},
      button("No", closeSheet, { class: "main" }),
      button("Yes, another farkle", yes),
    ),
  ]);
}
