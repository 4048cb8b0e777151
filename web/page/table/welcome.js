// What shows while there is no game.
import { placingSheet } from "../camera/placing.js";
import { beTheCamera, cameraNotes } from "../camera/tools.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state, watch } from "../core/state.js";
import { die } from "../parts/dice.js";
import { icon } from "../parts/icons.js";
import { helpLink } from "../sheets/how-to-play.js";
import { newGameForm } from "../sheets/new-game.js";
import { watchDemo } from "./demo.js";

/** @type {ReturnType<typeof newGameForm> | null} */
let form = null;

let loaded = 0;

watch(({ game, loads }) => {
  if (game || loads !== loaded) form = null;
  loaded = loads;
});

/** @param {Sent.State} state */
export function welcome({ host }) {
  if (mayPlay()) form ??= newGameForm();
  const offer = beTheCamera(placingSheet); // there is no other picture to aim it by
  const notes = host ? [] : cameraNotes().map((note) => el("p.note", {}, note));
  const camera = (offer || notes.length > 0) && el("div.stack", {}, notes, offer);
  return el(
    "section.welcome.card",
    { "aria-label": "New game" },
    el(
      "div.cloth",
      {},
      el("div.dice", {}, [1, 5, 3, 1, 6, 5].map(die)),
      el("h2", {}, "Throw the dice. It keeps the score."),
      mayPlay() &&
        el(
          "div.buttons",
          {},
          host && button([icon("play"), "Watch a game"], watchDemo),
          helpLink(),
        ),
    ),
    mayPlay() && state().camera.source === "phone" && camera,
    mayPlay() && form ? form() : el("p", {}, "Waiting for a game to start."),
    mayPlay() && state().camera.source !== "phone" && camera,
  );
}
