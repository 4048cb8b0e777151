// The menu, and the short sheets that it leads to.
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
import { caller, setCalling, voiceChoice } from "../sound/caller.js";
import { sounds } from "../sound/sounds.js";
import { canCall } from "../sound/voices.js";
import { keysSheet } from "../table/keys.js";
import { checkUpSheet } from "./check-up.js";
import { choiceButton } from "./mend.js";
import { newGameSheet } from "./new-game.js";
import { nightsSheet } from "./nights.js";
import { gameNotesSheet } from "./notes.js";
import { pastGamesSheet } from "./past-games.js";
import { codeSheet, phonesSheet } from "./phones.js";
import { playersSheet } from "./players.js";

export function menuSheet() {
  const { game, host, family, phone, demo } = state();
  const playing = mayPlay() && game?.turn;
  /** @param {string} label @param {() => any} action */
  const item = (label, action) =>
    button(label, () => {
      closeSheet();
      action();
    });
  const groups = {
    Play: [
      mayPlay() && !demo && item("New game", newGameSheet),
      mayPlay() && game && item("Players", playersSheet),
      playing && item("End the game now", () => endSheet(game)),
      family && item("Game nights", nightsSheet),
      family && item("Past games", pastGamesSheet),
    ],
    "Cameras and screens": [
      mayPlay() && !demo && item("Camera", placingSheet),
      playing && item("Read a photo", readPhoto),
      host && item("Phones", phonesSheet),
      family && !host && item("Show the code", codeSheet),
      item("TV view", () => showOnTv(true)),
      item("Keys", keysSheet),
      host && item("Check-up", checkUpSheet),
    ],
    Keep: game && [
      item("Print", () => setTimeout(print)),
      item("Save the scoresheet", () => download(`/api/games/${game.id}/scoresheet`)),
      item("Save as CSV", () => download(`/api/games/${game.id}/csv`)),
      family && item("Notes on this game", () => gameNotesSheet(game.id)),
      host && item("Report a misread", () => download("/api/misread")),
    ],
  };
  openSheet("Menu", () => [
    el(
      "div.menu",
      {},
      checkbox("Sounds", sounds.isOn(), sounds.turn),
      canCall && checkbox("Call the scores aloud", caller.isOn(), setCalling),
      mayPlay() &&
        checkbox("Show the chance of winning", state().show_chances, (on) =>
          attempt("/api/chances", { on }),
        ),
    ),
    voiceChoice(),
    Object.entries(groups).map(
      ([title, items]) => items && [el("h3", {}, title), el("div.menu", {}, items)],
    ),
    phone &&
      el(
        "p.note",
        {},
        `This is ${phone}, `,
        family ? "one of the family's phones." : "a guest for this evening.",
      ),
  ]);
}

/** @param {Sent.GameView} game */
function endSheet(game) {
  const end = choiceButton({ label: "End it now", tap: { do: "end" } }, tapsFromNow());
  openSheet("End the game now?", () => [
    el("p", {}, game.ending_now, " A turn under way is not counted. Undo reopens the game."),
    el("div.buttons", {}, end, button("Play on", closeSheet)),
  ]);
}

/** @param {Sent.GameView} game */
export function rulesSheet({ rules }) {
  const scores = rules.scores.map(([what, worth]) =>
    el("tr", {}, el("th", { scope: "row" }, what), el("td", {}, worth)),
  );
  openSheet(`The rules of ${rules.name}`, () => [
    el("table.plain", {}, el("tbody", {}, scores)),
    el(
      "ul.steps",
      {},
      rules.play.map((line) => el("li", {}, line)),
    ),
  ]);
}
