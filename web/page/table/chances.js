// Each side's chance of winning: one bar for all of them, and a figure by each name.
import { el } from "../core/dom.js";
import { hue } from "../parts/badge.js";

/** @param {Sent.GameView} game */
export function chancesBar({ chances, players, columns }) {
  if (!chances) return null;
  const inOrder = columns.flatMap((id) => players.filter((each) => each.id === id));
  const playing = inOrder.filter((each) => each.id in chances.shares);
  const sides = playing.filter(
    (each) => !each.team || each === playing.find(({ team }) => team === each.team),
  );
  const words = sides.map(({ id, name, team }) => `${team ?? name} ${chances.labels[id]}`);
  return el(
    "div.chances",
    { role: "img", "aria-label": `${chances.title}: ${words.join(", ")}` },
    el("span", {}, chances.title),
    el(
      "div",
      {},
      sides.map(({ id, look }) =>
        el("i", { key: id, class: hue(look), style: { "--share": chances.shares[id] } }),
      ),
    ),
  );
}

/** @param {Sent.GameView} game @param {Sent.PlayerView} player */
export function chance({ chances }, { id }) {
  const label = chances?.labels[id];
  return label && el("b.chance", { title: chances.title }, label, el("span", {}, " to win"));
}
