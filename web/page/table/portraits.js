// What a game says of each player, and the family on one line from careful to daring.
import { el } from "../core/dom.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";

/** Each has a row of their own, so that those who play alike do not hide each other. @param {Sent.Portrait[]} players */
export function familyLine(players) {
  const placed = players.flatMap(({ daring, ...rest }) =>
    daring === null ? [] : [{ ...rest, daring }],
  );
  if (placed.length < 2) return null;
  placed.sort((one, other) => one.daring - other.daring);
  return el(
    "figure.family-line",
    {},
    el("figcaption", {}, el("span", {}, "Careful"), el("span", {}, "Daring")),
    el(
      "ol",
      { "aria-label": "From careful to daring" },
      placed.map(({ name, look, daring }) =>
        el(
          "li",
          { class: daring > 0.5 && "right", style: { "--at": daring } },
          badge(look),
          named(name),
        ),
      ),
    ),
  );
}

/** @param {Sent.Portrait} player */
export const portrait = ({ look, name, place, character, story, title, sentence }) =>
  el(
    "div.portrait",
    {},
    el("h3.who", {}, badge(look), named(name), el("span.note", {}, place)),
    character && el("p.character", {}, `${character}.`),
    el(
      "ul",
      {},
      story.map((each) => el("li", {}, each)),
    ),
    el("p.note", {}, title && el("b", {}, `${title}: `), sentence),
  );

/** @param {Sent.ReviewView} review */
export const portraits = ({ players }) =>
  el("div.portraits", { role: "group", "aria-label": "Each player's game" }, players.map(portrait));
