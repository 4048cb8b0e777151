// The chances through a game, and the three turns that mattered most.

import { fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { last } from "../core/lists.js";
import { openSheet } from "../core/sheet.js";
import { hue } from "../parts/badge.js";
import { plot } from "../parts/plot.js";
import { throwRow } from "./throws.js";

/** @param {Sent.ReviewView} review @param {(move: number) => any} open shows a turn */
export function turningPoints({ players, rounds, exact, turning_points }, open) {
  if (!turning_points.length) return null;
  const sides = players.filter((each) => each === players.find(({ team }) => team === each.team));
  const lines = sides.map(({ team, look, chances }) => ({ name: team, look, values: chances }));
  const labels = lines[0].values.map((_, turn) => String(rounds[turn] ?? last(rounds) ?? ""));
  const title = exact ? "Chance of winning, in %" : "Estimated chance of winning, in %";
  const marks = turning_points.map(({ place }) => place);
  /** @param {Sent.TurningPointView} point @param {number} place */
  const one = ({ move, look, round, text }, place) =>
    el(
      "li",
      {},
      button(
        [
          el("b", { class: hue(look) }, place + 1),
          el("span", {}, round && el("span.note", {}, `Round ${round}: `), text),
        ],
        () => open(move),
      ),
    );
  return [
    plot(title, labels, lines, 100, marks),
    el(
      "div.stack",
      {},
      el("h3", {}, "Turning points"),
      el("ol.turning-points", {}, turning_points.map(one)),
    ),
  ];
}

/** A turn of a game that is not on the table, only to look at. @param {string} game @param {number} move */
export function pastTurnSheet(game, move) {
  const box = fetched(`/api/games/${game}/turns/${move}`);
  function view() {
    /** @type {Sent.TurnSheet | null} */
    const turn = box.value;
    const rows = turn?.throws.map((thrown) => throwRow(thrown, null));
    return turn && [el("p", {}, turn.sprung), el("div.stack", {}, rows), el("p", {}, turn.outcome)];
  }
  openSheet(() => box.value?.title ?? "", view, { over: true });
}
