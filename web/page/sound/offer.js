// Offers the caller as a device's first camera game starts, since nobody looks for it in a menu.
import { isWatching } from "../camera/tools.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { startedHere } from "../core/taps.js";
import { caller, setCalling } from "./caller.js";
import { sounds } from "./sounds.js";
import { canCall } from "./voices.js";

/** @param {Sent.GameView} game */
export function callerOffer(game) {
  const { host, demo } = state();
  const starting = game.turn && game.rows.filter((row) => row.round).length < 2;
  const here = mayPlay() && (host || startedHere) && canCall && !caller.isChosen();
  const yes = () => {
    sounds.turn(true);
    setCalling(true);
  };
  return (
    starting &&
    here &&
    isWatching() &&
    !demo &&
    el(
      "p.banner.notice",
      { key: "offer" },
      el("span", {}, "Shall I play sounds, and call the scores aloud?"),
      button("Yes", yes, { class: "small main" }),
      button("No", () => caller.turn(false), { class: "small" }),
    )
  );
}
