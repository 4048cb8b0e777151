// Sends taps. Each says which game its player saw, and the server takes it only if what it is
// about has not changed since: see web/live/stamps.py.
import { ask } from "./api.js";
import { clearToast, toast } from "./messages.js";
import { state, watch } from "./state.js";

/** @import { Refusal } from "./api.js" */
/** @typedef {"done" | "stale" | "refused"} Outcome */

const REACTION = 600; // milliseconds: a finger on its way down cannot heed anything newer
const REPEATED = ["undo", "redo", "keep", "throw"];

/** @type {{game: Sent.GameView, since: number}[]} what has been on this screen, the oldest first */
let shown = [];
/** @type {{do: string, result: Sent.GameView} | null} this screen's last tap */
let own = null;

watch(({ game }) => {
  const now = performance.now();
  if (!game) shown = [];
  else if (!isSame(game, shown.at(-1)?.game))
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
export function seenFor(doing) {
  const expected = own && (own.do !== doing || REPEATED.includes(doing)) && doing !== "farkle";
  const isSeen = (/** @type {typeof shown[0]} */ { game, since }) =>
    since < performance.now() - REACTION || (expected && isSame(game, own?.result));
  return (shown.findLast(isSeen) ?? shown[0]).game;
}

/** Notes a game that this screen has just started. @param {Sent.GameView} game */
export function expect(game) {
  own = { do: "start", result: game };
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
    own = { do: move.do, result: (await ask("/api/tap", { ...at, ...move })).game };
    return "done";
  } catch (error) {
    const { message, status } = /** @type {Refusal} */ (error);
    toast(message);
    return status === 409 ? "stale" : "refused";
  }
}

/** A button on the page itself. @param {Sent.Tap} move */
export const tap = (move) => send(move, seenFor(move.do));

/**
 * For a sheet: its taps mean the game as it was when the sheet opened.
 * @returns {(move: Sent.Tap) => Promise<boolean>} which says whether the tap was taken
 */
export function tapsFromNow() {
  const seen = /** @type {Sent.GameView} */ (state().game);
  return async (move) => (await send(move, seen)) === "done";
}
