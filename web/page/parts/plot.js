// A line for each player, over rounds or nights. With nothing but single dots, there is no plot.

import { el } from "../core/dom.js";
import { last } from "../core/lists.js";
import { figure, named } from "../core/words.js";
import { badge, EMBLEMS, hue } from "./badge.js";

/** @typedef {{name: string, look: Sent.Look, values: (number | null)[]}} Line */

const [LEFT, TOP, WIDTH, HEIGHT] = [52, 14, 330, 170];

/**
 * @param {string} title
 * @param {string[]} labels
 * @param {Line[]} lines
 * @param {number} [atLeast]
 * @param {number[]} [marks] places whose step from the one before is shaded, and numbered
 */
export function plot(title, labels, lines, atLeast = 1, marks = []) {
  if (!lines.some((line) => line.values.filter((value) => value !== null).length > 1)) return null;
  const values = lines.flatMap((line) => line.values.map((value) => value ?? 0));
  const [least, most] = [Math.min(0, ...values), Math.max(atLeast, ...values)];
  const magnitude = 10 ** Math.floor(Math.log10((most - least) / 4));
  const step = Math.max(
    1,
    ([1, 2, 5].find((n) => n * magnitude * 5 >= most - least) ?? 10) * magnitude,
  );
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  const x = (/** @type {number} */ i) =>
    LEFT + WIDTH * (labels.length > 1 ? i / (labels.length - 1) : 0.5);
  const y = (/** @type {number} */ value) => TOP + (HEIGHT * (high - value / step)) / (high - low);
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => (low + i) * step);
  const every = Math.ceil(labels.length / (labels.some((label) => label.length > 3) ? 5 : 10));

  /** A mark's number gives way to the left of the next one's. @param {number} i @returns {number} */
  const numberAt = (i) =>
    Math.min(x(marks[i] - 0.5), i + 1 < marks.length ? numberAt(i + 1) - 10 : LEFT + WIDTH - 14);

  /** @param {Line} line */
  function drawn({ look, values }) {
    const points = values.flatMap((value, i) => (value === null ? [] : [[x(i), y(value)]]));
    const end = last(points);
    return el(
      "svg:g",
      { class: hue(look) },
      el("svg:polyline", { points: points.join(" ") }),
      labels.length < 16 && points.map(([cx, cy]) => el("svg:circle", { cx, cy, r: 2.5 })),
      end && [
        el("svg:circle", { cx: end[0], cy: end[1], r: 9 }),
        el("svg:path", {
          d: EMBLEMS[look.emblem][1],
          transform: `translate(${end[0] - 6} ${end[1] - 6}) scale(.5)`,
        }),
      ],
    );
  }

  const latest = lines.map(
    (line) => `${line.name} ${last(line.values, (e) => e !== null) ?? "none"}`,
  );
  return el(
    "figure.plot",
    {},
    el("h3", {}, title),
    el(
      "svg:svg",
      {
        viewBox: "0 0 410 210",
        role: "img",
        "aria-label": `${title}. Latest: ${latest.join(", ")}`,
      },
      ticks.map((tick) => [
        el("svg:line", {
          class: !tick && "zero",
          x1: LEFT,
          x2: LEFT + WIDTH,
          y1: y(tick),
          y2: y(tick),
        }),
        el("svg:text", { x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end" }, figure(tick)),
      ]),
      labels.map(
        (label, i) =>
          i % every === 0 &&
          label !== labels[i - every] &&
          el("svg:text", { x: x(i), y: 205, "text-anchor": "middle" }, label),
      ),
      marks.map((at, i) => [
        el("svg:rect", { x: x(at - 1), y: TOP, width: x(at) - x(at - 1), height: HEIGHT }),
        el("svg:text.mark", { x: numberAt(i), y: TOP - 3, "text-anchor": "middle" }, i + 1),
      ]),
      lines.map(drawn),
    ),
    lines.length > 1 &&
      el(
        "p.legend",
        {},
        lines.map((line) => el("span", {}, badge(line.look), named(line.name))),
      ),
  );
}
