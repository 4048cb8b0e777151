// A past game, to look at. The game on the table is left alone, unless this one is put there.
import { fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { download } from "../core/files.js";
import { mayPlay } from "../core/screen.js";
import { closeSheets, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { day, figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { putOnPaper } from "../table/paper.js";
import { familyLine } from "../table/portraits.js";
import { sharePicture } from "../table/result-picture.js";
import { reviewCard } from "../table/review.js";
import { padAcross } from "../table/scorepad.js";
import { pastTurnSheet } from "../table/turning-points.js";

/** @param {Sent.PastGame} past */
export function pastGameSheet({ id, rules, played, over }) {
  const pad = fetched(`/api/games/${id}/scorepad`);
  const review = over ? fetched(`/api/games/${id}/review`) : null;
  const open = async () => (await putOnTable(`/api/games/${id}/open`, {})) && closeSheets();

  /** @param {Sent.PlayerView} player */
  const head = ({ look, name, total }) =>
    el("span.who", {}, badge(look), named(name), el("small", {}, figure(total)));

  function view() {
    /** @type {Sent.GameView | null} */
    const game = pad.value;
    const live = state().game;
    putOnPaper(game);
    return (
      game && [
        el("h3", {}, game.result ?? `Unfinished, in ${game.round.toLowerCase()}`),
        padAcross(game, game.rows, head, (player, row) => row.cells[player.id]?.mark),
        review?.value && [
          familyLine(review.value.players),
          reviewCard(review.value, (move) => pastTurnSheet(id, move)),
        ],
        el(
          "div.buttons",
          {},
          review?.value && button("Share a picture", () => sharePicture(game, review.value)),
          button("Print", () => print()),
          button("Save the scoresheet", () => download(`/api/games/${id}/scoresheet`)),
          mayPlay() && button(over ? "Put it on the table to mend it" : "Resume it", open),
        ),
        mayPlay() &&
          live?.turn &&
          live.id !== id &&
          el("p.note", {}, "That puts the game in play aside, on every screen. It waits here."),
      ]
    );
  }

  openSheet(`${rules}, ${day(played)}`, view, {
    wide: true,
    over: true,
    onclose: () => putOnPaper(null),
  });
}
