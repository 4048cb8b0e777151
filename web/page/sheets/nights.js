// The tally: tonight, this season and all time.
import { fetched } from "../core/api.js";
import { button, choices } from "../core/controls.js";
import { el } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { day, figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { plot } from "../parts/plot.js";
import { playerPage, recordFacts } from "./player-page.js";

/** @type {[string, string][]} */
const PERIODS = [
  ["tonight", "Tonight"],
  ["season", "This season"],
  ["all", "All time"],
];

export function nightsSheet() {
  const showing = (/** @type {string} */ period) => ({
    period,
    box: fetched(`/api/nights?period=${period}`),
  });
  const shown = showing("tonight");
  const view = () => [
    choices(PERIODS, shown.period, (period) => Object.assign(shown, showing(period))),
    shown.box.value && tally(shown.box.value),
  ];
  openSheet("Game nights", view, { wide: true });
}

/** @param {Sent.Nights} nights */
function tally({ games, since, records, occasions, averages }) {
  const lines = averages.map((values, i) => ({ ...records[i], values }));
  /** @param {Sent.RecordView} record */
  const row = (record) =>
    el(
      "li.record",
      {},
      button([badge(record.look), named(record.name)], () => playerPage(record.name), {
        class: "who",
      }),
      recordFacts(record),
    );
  return [
    el(
      "p.note",
      {},
      games === 1 ? "1 game" : `${games ? figure(games) : "No"} games`,
      since && ` since ${day(since)}`,
      ".",
    ),
    records.length > 0 && [
      el("ul", {}, records.map(row)),
      el("div.two-up", {}, plot("Average turn", occasions, lines)),
    ],
  ];
}
