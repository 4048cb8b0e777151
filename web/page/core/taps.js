// Sends taps. Each says which game its player saw, and the server takes it only if what it is
// about has not changed since: see web/table/stamps.py.

import { ask, attempt } from "./api.js";
import { last } from "./lists.js";
import { clearToast, toast } from "./messages.js";
import { state, watch } from "./state.js";

/** @import { Refusal } from "./api.js" */
/** @typedef {"done" | "stale" | "refused"} Outcome */

export const REACTION = 600; // milliseconds: a finger on its way down cannot heed anything newer
const REPEATED = ["undo", "redo", "keep", "throw"];

/** @type {{game: Sent.GameView, since: number}[]} what has been on this screen, the oldest first */
let shown = [];
/** @type {Promise<{do: string, result: Sent.GameView} | null>} this screen's last tap to be taken */
let own = Promise.resolve(null);
export let startedHere = false;

watch(({ game }) => {
  const now = performance.now();
  if (!game) shown = [];
  else if (!isSame(game, last(shown)?.game))
    shown.push({ game, since: shown.length ? now : -REACTION });
  while (shown[1]?.since < now - REACTION) shown.shift();
});

/** @param {Sent.GameView} one @param {Sent.GameView} [other] */
const isSame = (one, other) => one.id === other?.id && one.stamp === other.stamp;

/**
 * The game that a player had seen when they began to press. They expect what their own last tap
 * did, unless they are only making that tap again, or naming the farkle that it was.
 * @param {string} doing
 */
export async function seenFor(doing) {
  const [onScreen, heeded] = [[...shown], performance.now() - REACTION];
  // The stream can show what a tap did before the reply says that it was this screen's doing.
  const latest = onScreen.some(({ since }) => since >= heeded) ? await own : null;
  const expected =
    latest && (latest.do !== doing || REPEATED.includes(doing)) && doing !== "farkle";
  const isSeen = (/** @type {typeof shown[0]} */ { game, since }) =>
    since < heeded || (expected && isSame(game, latest.result));
  return (last(onScreen, isSeen) ?? onScreen[0]).game;
}

/** @param {string} doing @param {Promise<Sent.State | null>} reply */
function remember(doing, reply) {
  const earlier = own;
  own = reply.then(
    (taken) => (taken?.game ? { do: doing, result: taken.game } : earlier),
    () => earlier,
  );
  return reply;
}

/**
 * Starts or opens a game, which this screen's next tap then expects.
 * @param {string} path
 * @param {object} setup
 */
export function putOnTable(path, setup) {
  startedHere = true;
  return remember("start", attempt(path, setup));
}

/**
 * @param {Sent.Tap} move
 * @param {Sent.GameView} seen
 * @returns {Promise<Outcome>}
 */
export async function send(move, seen) {
  clearToast();
  try {
    const at = { game: seen.id, revision: seen.revision, stamp: seen.stamp };
    await remember(move.do, ask("/api/tap", { ...at, ...move }));
    return "done";
  } catch (error) {
    const { message, status } = /** @type {Refusal} */ (error);
    toast(message);
    return status === 409 ? "stale" : "refused";
  }
}

/** Sends a tap from a button on the page itself, and not on a sheet. @param {Sent.Tap} move */
export const tap = async (move) => send(move, await seenFor(move.do));

/**
 * Gives a sender for a sheet, whose taps mean the game as it was when the sheet opened.
 * @returns {(move: Sent.Tap) => Promise<boolean>} which says whether the tap was taken
 */
export function tapsFromNow() {
  const seen = /** @type {Sent.GameView} */ (state().game);
  return async (move) => (await send(move, seen)) === "done";
}
