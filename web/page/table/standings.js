// Each player's total, rank and needs, always in view.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { figure, named } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { playerSheet } from "../sheets/players.js";

/** @param {Sent.GameView} game */
export const inColumns = (game) =>
  game.columns.flatMap((id) => game.players.filter((each) => each.id === id));

/** @param {Sent.GameView} game */
export function standings(game) {
  /** @param {Sent.PlayerView} player */
  function one(player) {
    const parts = [
      badge(player.look),
      el("span.name", {}, named(player.name)),
      el("b.total", {}, figure(player.total)),
      el("i.meter", { style: { "--share": player.progress } }),
      el("span.needs", {}, el("b.rank", {}, player.rank), " ", player.needs),
      player.team && el("span.team", {}, player.team),
    ];
    const current = player.id === game.turn?.player || player.won;
    const own = {
      class: ["standing", hue(player.look), player.left && "left"],
      "aria-current": current || null,
    };
    return el(
      "li",
      { key: player.name },
      mayPlay() ? button(parts, () => playerSheet(player), own) : el("div", own, parts),
    );
  }

  const count = game.players.length;
  return el(
    "ol.standings",
    { "aria-label": "Standings", class: count > 4 && "many", style: { "--count": count } },
    inColumns(game).map(one),
  );
}
