// The newest state that the server has sent.
import { redraw } from "./dom.js";

/** @typedef {(state: Sent.State, earlier: Sent.State | null) => void} Watcher */

/** @type {Sent.State | null} */
let newest = null;
/** @type {Watcher[]} */
const watchers = [];

export const hasState = () => newest !== null;

/** The newest state. Nothing that calls this is drawn until one has come. */
export const state = () => /** @type {Sent.State} */ (newest);

/** @param {Watcher} watcher is given each new state, and the one before unless some were missed */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {(game: Sent.GameView, was: Sent.GameView) => void} watcher is given each step of a game */
export function watchSteps(watcher) {
  watch(({ game }, earlier) => {
    if (game && earlier?.game?.id === game.id && earlier.game.stamp !== game.stamp)
      watcher(game, earlier.game);
  });
}

/** @param {Sent.State} next @param {boolean} [afterGap] it is the first of a new stream */
export function receive(next, afterGap = false) {
  if (newest?.run === next.run && next.version <= newest.version) return;
  const earlier = afterGap ? null : newest;
  newest = next;
  for (const watcher of watchers) watcher(next, earlier);
  redraw();
}
