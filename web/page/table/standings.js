// Each player's total, rank and needs, always in view.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { figure, named } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { playerSheet } from "../sheets/players.js";
import { chance } from "./chances.js";

/** @param {Sent.GameView} game */
export const inColumns = (game) =>
  game.columns.flatMap((id) => game.players.filter((each) => each.id === id));

/** @param {Sent.GameView} game @param {Sent.PlayerView} player */
export function standing(game, player) {
  const last = game.rows.findLast((row) => row.round && row.cells[player.id])?.cells[player.id];
  const parts = [
    badge(player.look),
    el("span.name", { title: player.name }, named(player.name)),
    el("b.total", {}, figure(player.total)),
    el("i.meter", { style: { "--share": player.progress } }),
    el(
      "span.needs",
      {},
      el("b.rank", {}, player.rank),
      ` ${player.needs}`,
      player.computer && ` · ${player.computer} computer`,
      player.team && el("span.team", {}, ` · ${player.team}`),
    ),
    chance(game, player),
    player.average !== null && el("span.average", {}, `avg ${figure(player.average)}`),
    last &&
      el(
        "span.latest",
        { class: !last.scored && "lost" },
        last.scored && el("i", {}, "+"),
        last.mark.replace(",", ""),
      ),
  ];
  const own = {
    class: ["standing", hue(player.look), player.left && "left", player.leads && "leads"],
    "aria-current": player.id === game.turn?.player || player.won || null,
  };
  return mayPlay() ? button(parts, () => playerSheet(player), own) : el("div", own, parts);
}

/** @param {Sent.GameView} game */
export function standings(game) {
  const count = game.players.length;
  return el(
    "ol.standings",
    {
      "aria-label": "Standings",
      style: { "--across": count > 4 ? Math.min(4, Math.ceil(count / 2)) : count },
      class: count > 2 && "many",
    },
    inColumns(game).map((each) => el("li", { key: each.name }, standing(game, each))),
  );
}
