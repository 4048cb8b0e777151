// How to play: what the dice score, one example turn, and the rest of the rules.
import { attempt } from "../core/api.js";
import { el } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { die } from "../parts/dice.js";
import { throwRow } from "../table/throws.js";

export const helpLink = () =>
  el("a.button", { href: "/help/first-evening.md", target: "_blank" }, "Help");

/** @param {object} [rules] if not those of the game on the table */
export async function howToPlaySheet(rules) {
  /** @type {Sent.HowToPlay | null} */
  const how = await attempt("/api/how-to-play", rules);
  if (!how) return;
  const scores = how.scores.map(([label, faces, worth]) =>
    el(
      "li",
      {},
      el("div", {}, el("span.dice", {}, faces.map(die)), el("span.note", {}, label)),
      el("b", {}, worth),
    ),
  );
  const example = how.example.map((each) =>
    el("li.stack", {}, throwRow(each.throw, null), el("p", {}, each.words)),
  );
  const view = () => [
    el("h3", {}, "What the dice score"),
    el("ul.scoring", {}, scores),
    el("h3", {}, "One turn"),
    el("ol.cloth.throws", {}, example),
    el("h3", {}, "The rules"),
    el(
      "ul.steps",
      {},
      how.play.map((line) => el("li", {}, line)),
    ),
    el("div.buttons", {}, helpLink()),
  ];
  openSheet(`How to play ${how.name}`, view, { over: true });
}
