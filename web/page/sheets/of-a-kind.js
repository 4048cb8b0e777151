// What four, five or six of a kind are worth, in words. A scoresheet writes "2T" and "T+1000".
import { field, select } from "../core/controls.js";
import { el } from "../core/dom.js";

const [POINTS, PLUS] = ["", "T+"];
const TIMES = [2, 3, 4, 5, 6, 7, 8, 9, 10].map((times) => `${times}T`);

/** @param {string} reading of any rule */
export const inWords = (reading) =>
  reading.replace(/^(\d+)T$/, "$1 × the triple").replace(/^T\+/, "the triple plus ");

/** @param {string} label @param {string} reading @param {(reading: string) => any} changed */
export function ofAKind(label, reading, changed) {
  const way = TIMES.includes(reading) ? reading : reading.startsWith(PLUS) ? PLUS : POINTS;
  /** @type {[string, string][]} */
  const ways = [POINTS, PLUS, ...TIMES].map((each) => [each, inWords(each) || "Points"]);
  const choose = (/** @type {string} */ way) => changed(TIMES.includes(way) ? way : `${way}1000`);
  return el(
    "div.times",
    {},
    el("label.setting", {}, label, select(ways, way, choose)),
    !TIMES.includes(way) &&
      el(
        "label.setting",
        {},
        el("span.note", {}, `${label}: points`),
        field(reading.slice(way.length), (points) => changed(way + points), {
          inputmode: "numeric",
        }),
      ),
  );
}
