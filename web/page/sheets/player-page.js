// One player across games, with the family's own notes.
import { attempt, fetched } from "../core/api.js";
import { button, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { openSheet } from "../core/sheet.js";
import { figure } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { factList } from "../parts/facts.js";
import { plot } from "../parts/plot.js";
import { notesOn } from "./notes.js";
import { profileSheet } from "./profile.js";

/** @typedef {(wish: object) => Promise<unknown>} Change */

/** @param {Sent.RecordView} record */
export function recordFacts(record) {
  const facts = {
    Wins: `${record.wins} of ${record.games}`,
    "Average turn": figure(record.average_turn),
    "Best turn": figure(record.best_turn),
    "Wins in a row": `${record.streak} (best ${record.best_streak})`,
  };
  return factList(Object.entries(facts));
}

/** @param {string} name */
export function playerPage(name) {
  const box = fetched(`/api/player?name=${encodeURIComponent(name)}`);
  const notes = notesOn({ player: name });
  /** @type {{other: string, followedUp?: Sent.PlayerPage}} games are read a few at a time */
  const own = { other: "" };
  /** @type {Change} */
  const change = async (wish) =>
    (await attempt("/api/player", { name, ...wish })) &&
    Promise.all([box.reload(), notes.reload()]);

  function view() {
    /** @type {Sent.PlayerPage | null} */
    const page = box.value;
    if (!page) return null;
    if (page.waiting && page !== own.followedUp) {
      own.followedUp = page;
      box.reload();
    }
    const averages = { ...page.record, values: page.average_turn };
    const story = page.waiting ? [`Reading their games, with ${page.waiting} to go…`] : page.story;
    const told = (/** @type {string[]} */ lines) => lines.map((each) => el("p", {}, each));
    return [
      el(
        "div.record",
        {},
        el("p.who.character", {}, badge(page.record.look), page.portrait),
        recordFacts(page.record),
      ),
      el(
        "div.two-up",
        {},
        el("div.stack.story", {}, told(story)),
        page.rivals.length > 0 && el("div.stack", {}, el("h3", {}, "Rivals"), told(page.rivals)),
        plot("Average turn, week by week", page.weeks, [averages], 10),
        el("div", {}, el("h3", {}, "Our notes"), notes.view()),
      ),
      mayPlay() && [
        button("Profile", () => profileSheet(page.record.name, box.reload)),
        merging(page, own, change),
      ],
    ];
  }

  openSheet(name, view, { wide: true, form: true });
}

/** @param {Sent.PlayerPage} page @param {{other: string}} own @param {Change} change */
function merging({ record, others, also_called }, own, change) {
  /** @type {[string, string][]} */
  const options = others.map((other) => [other, other]);
  const other = others.includes(own.other) ? own.other : others[0];
  const merge = () => change({ name: other, same_as: record.name });
  return el(
    "details",
    {},
    el("summary", {}, "Other names for the same person"),
    el(
      "div.stack",
      {},
      also_called.map((alias) =>
        button(`${alias} is someone else`, () => change({ name: alias, same_as: alias })),
      ),
      other
        ? el(
            "div.inline",
            {},
            el(
              "label",
              {},
              "Also played as",
              select(options, other, (other) => Object.assign(own, { other })),
            ),
            button("Merge", merge),
          )
        : el("p.note", {}, "Every other name has played in a game with them."),
    ),
  );
}
