// Which part of the picture to show: where dice have lately landed, with room around them.
import { state } from "../core/state.js";

const REMEMBERED = 60; // places of dice
const MARGIN = 1.8; // die widths
const LEAST_DICE_ACROSS = 9;
const EASING = 0.12;

/** @type {Sent.MarkedDie[]} */
let places = [];
let [setting, shown] = ["", [0, 0, 0]];

/**
 * @param {HTMLImageElement} image
 * @param {Sent.MarkedDie[]} dice
 * @param {number} aspect of the space that it is shown in
 * @returns {{x: number, y: number, width: number, settled: boolean}} its middle, in pixels
 */
export function framing({ width, height }, dice, aspect) {
  const { area, status } = state().camera;
  const [was, live] = [setting, status !== "off"];
  setting = [width, height, area, live || dice[0]?.x].join();
  if (setting !== was) places = [];
  const isNew = (/** @type {Sent.MarkedDie} */ die) =>
    places.every((each) => Math.hypot(each.x - die.x, each.y - die.y) > die.size / 2);
  places = [...places, ...dice.filter(isNew)].slice(-REMEMBERED);

  const size = Math.max(0, ...places.map((die) => die.size));
  const span = (/** @type {"x" | "y"} */ axis, /** @type {number} */ side) => {
    const [at, first] = [places.map((die) => die[axis]), axis === "x" ? 0 : 1];
    if (!size) return [area?.[first] ?? 0, area?.[first + 2] ?? 1].map((share) => share * side);
    return [
      Math.max(0, Math.min(...at) - MARGIN * size),
      Math.min(side, Math.max(...at) + MARGIN * size),
    ];
  };
  const [[left, right], [top, bottom]] = [span("x", width), span("y", height)];
  const filling = Math.min(width, height * aspect);
  const least = Math.min(filling, LEAST_DICE_ACROSS * size * Math.max(1, aspect));
  const across = size || area ? Math.max(right - left, (bottom - top) * aspect, least) : filling;
  const wanted = [
    within((left + right) / 2, across, width),
    within((top + bottom) / 2, across / aspect, height),
    across,
  ];

  const jump = setting !== was || matchMedia("(prefers-reduced-motion: reduce)").matches;
  shown = wanted.map((goal, i) => (jump ? goal : shown[i] + (goal - shown[i]) * EASING));
  const settled = wanted.every((goal, i) => Math.abs(goal - shown[i]) < 0.5);
  return { x: shown[0], y: shown[1], width: shown[2], settled };
}

/** The nearest middle that shows nothing beyond the picture. @param {number} middle @param {number} length @param {number} side */
function within(middle, length, side) {
  return length >= side ? side / 2 : Math.min(side - length / 2, Math.max(length / 2, middle));
}
