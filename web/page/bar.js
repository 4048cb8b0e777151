// The bar along the top, and its menu.
import { download, state, tap } from "./api.js";
import { calling, canCall, setCalling } from "./caller.js";
import { readPhoto } from "./camera.js";
import { button, checkbox, el, fill, part } from "./dom.js";
import { historySheet } from "./history.js";
import { keysSheet } from "./keys.js";
import { newGameSheet } from "./new-game.js";
import { phonesSheet } from "./phones.js";
import { placingSheet } from "./placing.js";
import { playersSheet } from "./players.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @param {import("./api.js").State} state */
export function drawBar({ game, may_play, host }) {
  fill(
    part("bar"),
    game && button("Rules", () => rulesSheet(game.rules)),
    game && may_play && [
      button("Undo", () => tap({ do: "undo" }), { disabled: !game.can_undo }),
      button("Redo", () => tap({ do: "redo" }), { disabled: !game.can_redo }),
    ],
    host && button("Phones", phonesSheet, { class: "wide-only" }),
    button("Menu", menuSheet),
  );
}

function rulesSheet({ name, card }) {
  const row = ([label, points]) => el("tr", {}, el("th", { scope: "row" }, label), el("td", {}, points));
  openSheet(
    `The rules of ${name}`,
    el("table.plain", {}, el("tbody", {}, card.scores.map(row))),
    el("ul.steps", {}, card.play.map((line) => el("li", {}, line))),
  );
}

function menuSheet() {
  const { game, may_play, host } = state;
  const item = (label, action) => button(label, () => (closeSheet(), action()));
  const exported = (kind) => () => download(`/api/games/${game.id}/${kind}`);
  openSheet(
    "Menu",
    el(
      "div.menu",
      {},
      may_play && item("New game", newGameSheet),
      may_play && game && item("Players and coach", playersSheet),
      item("Past games", historySheet),
      may_play && item("Camera", placingSheet),
      host && item("Phones", phonesSheet),
      may_play && game?.turn && item("Read a photo", readPhoto),
      game && [
        item("Save the scoresheet", exported("scoresheet")),
        item("Save as CSV", exported("csv")),
        item("Print the scorepad", () => print()),
        item("Report a misread", () => download("/api/misread")),
      ],
      item("Keys", keysSheet),
    ),
    canCall && checkbox("Call the scores aloud on this device", calling, setCalling),
  );
}
