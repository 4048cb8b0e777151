// What is being typed for the turn in play: its points, or the dice of one throw. Nothing goes in
// until a tap says so, and taps keep their order with the keys, however quickly both come.
import { ask, attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { clearToast, toast } from "../core/messages.js";
import { closeSheet, closing, openSheet } from "../core/sheet.js";
import { state, watch } from "../core/state.js";
import { seenFor, send, tap, tapsFromNow } from "../core/taps.js";
import { afterKey, TYPE_FIRST, writeFarkle } from "../parts/number-pad.js";

export const NO_DICE = "Tap the dice that scored first.";

const blank = () => ({
  digits: "",
  sprung: false,
  /** @type {number[]} */
  faces: [],
  /** @type {number[] | null} */
  kept: null,
  checked: false,
  /** @type {Sent.TurnInPlay | null} the turn as it would be with these dice */
  draft: null,
  /** @type {Sent.GameView | null} the game as it was at the first key */
  seen: null,
});

export let typed = blank();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let [waiting, sending, drafts] = [0, false, 0];

/** Whether keys have been pressed that do not show yet, since they wait for a reply. */
export const isBehind = () => waiting > 0;

export function clearTyped() {
  typed = blank();
}

/** Names the throw that is due. A keep or a springboard leaves it the same. @param {Sent.GameView | null} game */
const throwOf = (game) =>
  [game?.id, game?.turn?.player, game?.last_turn?.move, game?.turn?.throws.length].join();

watch(({ game }, earlier) => {
  if (!typed.seen) return;
  if (throwOf(game) !== throwOf(typed.seen)) {
    const lost = typed.digits || typed.faces.join(" ");
    if (lost && !sending) toast(`The game has moved on, so ${lost} was not entered.`);
    clearTyped();
  } else if (game?.stamp !== earlier?.game?.stamp) score();
});

/** @param {() => unknown} action */
function inOrder(action) {
  waiting++;
  queue = queue.then(action).finally(() => {
    waiting--;
    redraw();
  });
  return queue;
}

/** @param {(turn: Sent.TurnInPlay) => Partial<typeof typed> | void} change */
function type(change) {
  inOrder(async () => {
    const { turn } = state().game ?? {};
    if (!turn) return;
    const seen = typed.seen ?? (await seenFor("throw"));
    clearToast();
    Object.assign(typed, { seen }, change(turn));
    if (typed.draft) typed.draft.bank_keeps = null; // they were of other dice
    score();
  });
}

/** Asks what the typed dice would score, since no rule lives in the page. */
async function score() {
  const [own, { faces, kept, checked }, number] = [typed, typed, ++drafts];
  const answer = faces.length && (await ask("/api/draft", { faces, kept, checked }).catch(() => 0));
  if (number === drafts) own.draft = answer?.turn ?? null;
  redraw();
}

/** @param {string} key */
export const typeDigit = (key) => type(() => ({ digits: afterKey(typed.digits, key) }));
export const toggleSpringboard = () => type(() => ({ sprung: !typed.sprung }));
export const eraseDie = () => type(() => ({ faces: typed.faces.slice(0, -1), kept: null }));

/** @param {number[]} kept */
export async function keepTyped(kept) {
  type(() => ({ kept }));
  return true;
}

/** @param {number} face */
export const typeDie = (face) =>
  type(({ most_dice }) =>
    typed.faces.length < most_dice
      ? { faces: [...typed.faces, face], kept: null }
      : toast("That is all the dice of this throw. Tap Roll again, Bank or Farkle."),
  );

/** Shows what a throw scores, once a child has counted it. @param {number} move */
export const check = (move) =>
  typed.faces.length ? type(() => ({ checked: true })) : attempt("/api/check", { move });

/** The springboard's points, to which the typed ones are added. @param {Sent.TurnInPlay} turn */
export const carried = (turn) =>
  (typed.sprung ? turn.offer?.points : turn.sprung && !turn.throws.length && turn.carried) || 0;

/** Sends a tap about what is typed. If it is refused or gets no answer, that stays. @param {Sent.Tap} move */
async function enter(move) {
  const [{ game }, { seen }] = [state(), typed];
  if (!(game && seen)) return;
  sending = true;
  const outcome = await send(move, throwOf(game) === throwOf(seen) ? game : seen);
  sending = false;
  if (outcome !== "refused") clearTyped();
}

/** Sends a keep or a springboard in turn with what is typed. @param {Sent.Tap} move */
export const tapInOrder = (move) => inOrder(async () => (await tap(move)) === "done");

export const rollAgain = () =>
  inOrder(() =>
    typed.faces.length
      ? enter({ do: "roll again", faces: typed.faces, kept: typed.kept })
      : toast(NO_DICE),
  );

export function bank() {
  const pressedOn = waiting ? null : seenFor("bank");
  return inOrder(async () => {
    const [{ faces, kept, digits, sprung, draft }, turn] = [typed, state().game?.turn];
    if (faces.length) return enter({ do: "bank dice", faces, kept: draft?.bank_keeps ?? kept });
    if (!(turn && digits)) {
      const seen = await (pressedOn ?? seenFor("bank"));
      return sprung ? toast(TYPE_FIRST) : send({ do: "bank", kept: seen.turn?.bank_keeps }, seen);
    }
    const points = carried(turn) + Number(digits);
    const move = turn.throws.length || turn.carried ? turn.move : null;
    return enter(sprung ? { do: "springboard turn", points } : { do: "total", points, move });
  });
}

export function farkle() {
  const pressedOn = seenFor("farkle");
  return inOrder(async () => {
    const [{ faces, sprung }, turn] = [typed, state().game?.turn];
    if (faces.length) return enter({ do: "farkle dice", faces });
    if (sprung) return enter({ do: "springboard turn" });
    clearTyped();
    if (turn?.second_farkle) return secondFarkleSheet(turn.second_farkle);
    const write = async (/** @type {boolean | null | undefined} */ later) =>
      (await send({ do: "farkle", later }, await pressedOn)) === "done";
    return turn?.throws.length || turn?.carried ? write(null) : writeFarkle(write);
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
