// Small line drawings, in the colour of the text round them.
import { el } from "../core/dom.js";

/** Each is drawn in a square of 24. */
const PATHS = {
  undo: "M8 4L3 9l5 5M3 9h11.5a5.5 5.5 0 0 1 0 11H10",
  redo: "M16 4l5 5-5 5M21 9H9.5a5.5 5.5 0 0 0 0 11H14",
  menu: "M4 6h16M4 12h16M4 18h16",
  erase: "M9 5h12v14H9l-6.5-7zM12 9.5l5 5M17 9.5l-5 5",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  play: "M7 4.5v15L19 12z",
  people:
    "M9 4.5a3.2 3.2 0 1 0 .01 0zM2.5 20a6.5 6.5 0 0 1 13 0M16 5a3.2 3.2 0 0 1 0 5.6M18 14.5a6.5 6.5 0 0 1 3.5 5.5",
  book: "M12 6.5C10 4.7 6.5 4.3 3 4.8v13.5c3.5-.5 7-.1 9 1.7 2-1.8 5.5-2.2 9-1.7V4.8c-3.5-.5-7-.1-9 1.7zV20",
  camera: "M3 7.5h4.5L9 5h6l1.5 2.5H21V19H3zM12 9.8a3.2 3.2 0 1 0 .01 0z",
  keys: "M4 4h16v16H4zM8.5 8.5h.01M12 8.5h.01M15.5 8.5h.01M8.5 12h.01M12 12h.01M15.5 12h.01M9 16h6",
  phone: "M7 2.5h10v19H7zM11 18h2",
  tv: "M2.5 5h19v12h-19zM8 20.5h8",
  clock: "M12 3a9 9 0 1 0 .01 0zM12 7v5l3.5 2",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  el(
    "svg:svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    el("svg:path", { d: PATHS[name] }),
  );
