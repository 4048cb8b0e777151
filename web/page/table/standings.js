// Each player's total, always in view.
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

/** @param {Sent.PlayerView} player */
export const nameAndTeam = ({ name, partners, team }) =>
  el(
    "span.title",
    { title: team ?? name },
    el("span.name", {}, named(name)),
    partners && el("span.team", {}, " + ", named(partners)),
  );

/** @param {Sent.GameView} game @param {Sent.PlayerView} player */
export function standing(game, player) {
  const parts = [
    badge(player.look),
    nameAndTeam(player),
    el("b.total", {}, figure(player.total)),
    el("span.needs", {}, player.needs),
    el("span.aside", {}, player.aside),
    chance(game, player),
  ];
  const own = {
    class: ["standing", hue(player.look), player.left && "left"],
    "aria-current": player.id === game.turn?.player || player.won || null,
  };
  return mayPlay() ? button(parts, () => playerSheet(player), own) : el("div", own, parts);
}

/** @param {Sent.GameView} game */
export function standings(game) {
  const count = game.players.length;
  const across = count === 4 ? 2 : count > 9 ? 4 : Math.min(3, count);
  return el(
    "ol.standings",
    { "aria-label": "Standings", style: { "--across": across, "--count": count } },
    inColumns(game).map((each) => el("li", { key: each.name }, standing(game, each))),
  );
}
