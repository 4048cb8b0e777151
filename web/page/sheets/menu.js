// The menu. What a family needs once a game is in sight, and the rest is under More.
import { readPhoto } from "../camera/photo.js";
import { placingSheet } from "../camera/placing.js";
import { attempt } from "../core/api.js";
import { button, checkbox } from "../core/controls.js";
import { el } from "../core/dom.js";
import { download } from "../core/files.js";
import { mayPlay, showOnTv } from "../core/screen.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { tapsFromNow } from "../core/taps.js";
import { icon } from "../parts/icons.js";
import { caller, everyFace, setCalling, voiceChoice } from "../sound/caller.js";
import { sounds } from "../sound/sounds.js";
import { canCall } from "../sound/voices.js";
import { farkleRisk } from "../table/felt.js";
import { keysSheet } from "../table/keys.js";
import { checkUpSheet } from "./check-up.js";
import { helpLink, howToPlaySheet } from "./how-to-play.js";
import { choiceButton } from "./mend.js";
import { newGameSheet } from "./new-game.js";
import { nightsSheet } from "./nights.js";
import { gameNotesSheet } from "./notes.js";
import { pastGamesSheet } from "./past-games.js";
import { codeSheet, phonesSheet } from "./phones.js";
import { playersSheet } from "./players.js";

/** @param {string} label @param {() => any} action @param {import("../parts/icons.js").Icon} [picture] */
const item = (label, action, picture) =>
  button([picture && icon(picture), label], () => {
    closeSheet();
    action();
  });

export function menuSheet() {
  const { game, host, family, phone, demo } = state();
  openSheet("Menu", () => [
    canCall && checkbox("Call the scores aloud", caller.isOn(), setCalling),
    el(
      "div.menu",
      {},
      mayPlay() && game && !demo && item("New game", newGameSheet, "plus"),
      mayPlay() && game && item("Players", playersSheet, "people"),
      game && item("How to play", howToPlaySheet, "book"),
      family && item("Past games", pastGamesSheet, "clock"),
      mayPlay() && !demo && item("Camera", placingSheet, "camera"),
      family && item("Phones", host ? phonesSheet : codeSheet, "phone"),
      item("TV view", () => showOnTv(true), "tv"),
    ),
    el("details", {}, el("summary", {}, "More"), el("div.stack", {}, switches(), rarely())),
    phone &&
      el(
        "p.note",
        {},
        `This is ${phone}, `,
        family ? "one of the family's phones." : "a guest for this evening.",
      ),
  ]);
}

const switches = () =>
  el(
    "div",
    {},
    checkbox("Play sounds", sounds.isOn(), sounds.turn),
    canCall && caller.isOn() && checkbox("Say every die", everyFace.isOn(), everyFace.turn),
    checkbox("Show the risk of a farkle", farkleRisk.isOn(), farkleRisk.turn),
    mayPlay() &&
      checkbox("Show the chance of winning", state().show_chances, (on) =>
        attempt("/api/chances", { on }),
      ),
    voiceChoice(),
  );

function rarely() {
  const { game, host, family } = state();
  return el(
    "div.menu",
    {},
    mayPlay() &&
      game?.turn && [
        item("End the game now", () => endSheet(game)),
        item("Read a photo", readPhoto),
      ],
    family && item("Game nights", nightsSheet),
    game && [
      item("Print", () => setTimeout(print)),
      item("Save the scoresheet", () => download(`/api/games/${game.id}/scoresheet`)),
      item("Save as CSV", () => download(`/api/games/${game.id}/csv`)),
      family && item("Notes on this game", () => gameNotesSheet(game.id)),
      host && item("Report a misread", () => download("/api/misread")),
    ],
    host && item("Check-up", checkUpSheet),
    item("Keys", keysSheet),
    helpLink(),
  );
}

/** @param {Sent.GameView} game */
function endSheet(game) {
  const end = choiceButton({ label: "End it now", tap: { do: "end" } }, tapsFromNow());
  openSheet("End the game now?", () => [
    el("p", {}, game.ending_now, " A turn under way is not counted. Undo reopens the game."),
    el("div.buttons", {}, end, button("Play on", closeSheet)),
  ]);
}
