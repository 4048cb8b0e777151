// What says that this is the demo, and the ways on from it.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";

/** @param {string} path */
const posting = (path) => async () => (await attempt(path, {})) && attempt("/api/state");

export const watchDemo = posting("/api/host/replay-demo");

/** @param {boolean} [small] */
export const demoButtons = (small = false) =>
  state().host &&
  mayPlay() && [
    button("Play with your own dice", posting("/api/host/leave-demo"), {
      class: ["main", small && "small"],
    }),
    button("Watch again", watchDemo, { class: small && "small roomy" }),
  ];

/** The demo's notice. Once the game is won, its buttons are beside the winner instead. @param {Sent.State} state */
export function demoNotice({ game }) {
  return el(
    "p.strip.demo",
    {},
    el(
      "span",
      {},
      game?.narration,
      el("small", {}, "This film is a render, and nothing is saved."),
    ),
    !game?.result && demoButtons(true),
  );
}
