// A player's emblem, on their colour.
import { el } from "../core/dom.js";

export const COLOURS = [
  ...["red", "blue", "amber", "purple", "teal", "pink"],
  ...["green", "orange", "indigo", "brown", "sky blue", "slate"],
];

/** Each is drawn in a square of 24. The last is for computers alone. */
export const EMBLEMS = Object.entries({
  star: "M12 2l3 6.6 7 .8-5.2 4.9 1.4 7.1-6.2-3.6-6.2 3.6 1.4-7.1L2 9.4l7-.8z",
  moon: "M13 2.5a9.5 9.5 0 1 0 8.5 13A8.2 8.2 0 0 1 13 2.5z",
  crown: "M2 6l5.5 5L12 3.5 16.5 11 22 6l-2 11H4zM4 18.5h16V21H4z",
  cat: "M3 3l6 4h6l6-4v11c0 4-4 7-9 7s-9-3-9-7zM8.5 11.5a1.5 1.5 0 1 0 .01 0zm7 0a1.5 1.5 0 1 0 .01 0zM10.5 16l1.5 2 1.5-2z",
  fish: "M1.5 12C5 5 13 4 17.5 10L22.5 6v12l-5-4C13 20 5 19 1.5 12zM7 9.7a1.3 1.3 0 1 0 .01 0z",
  heart: "M12 21.5C5 16.5 2 13 2 8.8 2 3.5 9 2 12 7c3-5 10-3.5 10 1.8 0 4.2-3 7.7-10 12.7z",
  tree: "M12 1.5l6 7.5h-3l6 9h-7.2v4.5h-3.6V18H3l6-9H6z",
  bolt: "M14.5 1.5L4 13.5h6.5l-1.5 9L20 10h-6.8z",
  rocket:
    "M12 1c4 3 5 8 4 12l4 4v3l-5-2H9l-5 2v-3l4-4C7 9 8 4 12 1zm0 6a2 2 0 1 0 .01 0zM10 19.5h4L12 23z",
  toadstool:
    "M2 13a10 10 0 0 1 20 0h-7l1 8.5H8L9 13zM8 7.5a1.6 1.6 0 1 0 .01 0zm6.5-1.5a2 2 0 1 0 .01 0z",
  boat: "M13 2l8 13h-8zM11 6v9H4zM2 17h20l-4 4.5H6z",
  gem: "M6.5 3.5h11L22 9H2zM2.3 10.5h19.4L12 21.5z",
  robot:
    "M11 1.5h2V6h6a2 2 0 0 1 2 2v3h2v6h-2v2a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2v-2H1v-6h2V8a2 2 0 0 1 2-2h6zM8.5 9.5a2 2 0 1 0 .01 0zm7 0a2 2 0 1 0 .01 0zM7.5 16v2h9v-2z",
});

/** The class that sets `--hue`. @param {Sent.Look} look */
export const hue = (look) => `hue-${look.colour}`;

/** @param {Sent.Look} look */
export function badge(look) {
  const path = el("svg:path", { d: EMBLEMS[look.emblem][1] });
  return el(
    "svg:svg.badge",
    { class: hue(look), viewBox: "-6 -6 36 36", "aria-hidden": true },
    path,
  );
}
