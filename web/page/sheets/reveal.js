// After the game, a parent shows each player's portrait and notes on the TV, one at a time.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { portrait } from "../table/portraits.js";

/** The player who is being shown, if any. @param {Sent.ReviewView} review */
export function revealed({ players }) {
  const shown = state().game?.revealed;
  const player = players.find((each) => each.id === shown?.player);
  const notes = shown?.notes.map((text) => el("blockquote", { dir: "auto" }, text));
  return player && el("div.revealed", {}, portrait(player), notes);
}

/** @param {string} game @param {Sent.ReviewView} review */
export function revealSheet(game, review) {
  const show = (/** @type {number | null} */ player) =>
    attempt(`/api/games/${game}/reveal`, { player });
  /** @param {Sent.Portrait} player */
  const one = ({ id, look, name }) =>
    button([badge(look), named(name)], () => show(id), {
      class: "who",
      "aria-pressed": id === state().game?.revealed?.player,
    });
  const view = () => [
    el("p", {}, "Tap a name, and the TV shows that player with your notes from this game."),
    el("div.buttons.choices", {}, review.players.map(one)),
    revealed(review),
  ];
  openSheet("Show each player", view, { form: true, onclose: () => show(null) });
}
