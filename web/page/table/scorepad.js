// The scorepad. A few players have a column each, as on paper, and a crowd has a row each.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { isWide, mayPlay } from "../core/screen.js";
import { figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { mendAdjustment } from "../sheets/mend.js";
import { missedTurnSheet } from "../sheets/missed.js";
import { editsFromNow } from "../sheets/preview.js";
import { turnSheet } from "../sheets/turn.js";
import { inColumns, standing } from "./standings.js";

/** @import { Child } from "../core/dom.js" */

const A_FEW = 4; // players
const LATEST = { down: 6, wide: 4, narrow: 3 }; // rounds

let showsAll = false;

/** @param {Sent.GameView} game */
export const isCrowd = (game) => game.players.length > A_FEW;

/** Whether the standings head the scorepad's rows, as for a crowd on a wide screen. @param {Sent.GameView} game */
export const padHasStandings = (game) => isCrowd(game) && isWide();

/** The last rows, with enough of them to hold everyone's last turn. @param {Sent.GameView} game @param {number} count */
export function latestRows({ rows }, count) {
  const rounds = rows.filter((row) => row.round);
  const adjustments = rows.slice(rows.indexOf(rounds[Math.max(0, rounds.length - 2)]));
  const spare = adjustments.filter((row) => !row.round).slice(-(count - 2));
  const needed = [...rounds.slice(-2), ...spare];
  return adjustments.length > count ? rows.filter((e) => needed.includes(e)) : rows.slice(-count);
}

/** @param {Sent.GameView} game */
export function scorepad(game) {
  const across = isCrowd(game);
  const latest = latestRows(game, LATEST[across ? (isWide() ? "wide" : "narrow") : "down"]);
  const rows = showsAll ? game.rows : latest;
  const toggle = () => {
    showsAll = !showsAll;
  };
  return el(
    "section.scorepad.card",
    { "aria-label": "Scorepad", tabindex: 0 },
    el(
      "div.pad-head",
      {},
      el("h2", {}, game.rules.name, el("span.note", {}, ` ${game.round}`)),
      game.rows.length > latest.length &&
        button("All rounds", toggle, { class: "small", "aria-pressed": showsAll }),
    ),
    across
      ? padAcross(game, rows, padHasStandings(game) ? (each) => standing(game, each) : who, entry)
      : padDown(game, rows),
    !rows.length && el("p.note", {}, "Each turn is written here. Tap a score to change it."),
  );
}

/** @param {Sent.PlayerView} player */
const who = ({ look, name }) => el("span.who", { title: name }, badge(look), named(name));

/** @param {Sent.PlayerView} player @param {Sent.RowView} row */
const entry = (player, { round, cells, gaps }) => [
  cells[player.id] && cell(player, round, cells[player.id]),
  gaps[player.id] && gap(player, round, gaps[player.id]),
];

/** @param {Sent.CellView} cell */
const figures = ({ mark, scored, total }) => [
  el("b", {}, mark),
  scored && el("small", {}, figure(total)),
];

/** @param {Sent.PlayerView} player @param {Sent.RowView} row */
const written = ({ id }, { cells }) => cells[id] && figures(cells[id]);

const corner = () => el("th", { scope: "col" }, el("span.unseen", {}, "Round"));

/**
 * A row a player, a column a round.
 * @param {Sent.GameView} game
 * @param {Sent.RowView[]} rounds
 * @param {(player: Sent.PlayerView) => Child} head
 * @param {(player: Sent.PlayerView, round: Sent.RowView) => Child} written
 */
export function padAcross(game, rounds, head, written) {
  /** @param {Sent.PlayerView} player */
  const line = (player) =>
    el(
      "tr",
      { key: player.id },
      el("th", { scope: "row" }, head(player)),
      rounds.map((round) => el("td", { key: game.rows.indexOf(round) }, written(player, round))),
    );
  const numbers = rounds.map(({ round }) => el("th", { scope: "col" }, round ?? "±"));
  return el(
    "div.pad-scroll",
    { tabindex: 0 },
    el(
      "table.pad.across",
      { style: { "--rounds": rounds.length, "--count": game.players.length } },
      el("thead", {}, el("tr", {}, corner(), numbers)),
      el("tbody", {}, inColumns(game).map(line)),
    ),
  );
}

/** @param {Sent.GameView} game @param {Sent.RowView[]} rows @param {boolean} [onPaper] */
export function padDown(game, rows, onPaper = false) {
  const players = inColumns(game);
  /** @param {Sent.RowView} row */
  const line = (row) =>
    el(
      "tr",
      { key: game.rows.indexOf(row) },
      el("th", { scope: "row" }, row.round ?? "±"),
      players.map((player) => el("td", {}, (onPaper ? written : entry)(player, row))),
    );
  const heads = players.map((each) => el("th", { scope: "col" }, who(each)));
  const totals = players.map((each) => el("td", {}, figure(each.total)));
  return el(
    "table.pad.down",
    {},
    el("thead", {}, el("tr", {}, corner(), heads)),
    el("tbody", {}, rows.map(line)),
    onPaper && el("tbody.sums", {}, el("tr", {}, el("th", { scope: "row" }, "Total"), totals)),
  );
}

/** @param {Sent.PlayerView} player @param {number | null} round @param {Sent.CellView} cell */
function cell({ name }, round, cell) {
  const { move, mark, scored, queried } = cell;
  const label = `${name}, ${round ? `round ${round}` : "adjusted"}: ${mark}`;
  return button(figures(cell), () => (round ? turnSheet(move) : mendAdjustment(move, label)), {
    class: ["cell", !scored && "lost", queried && "queried"],
    "aria-label": label + (queried ? ", in question" : ""),
  });
}

/** @param {Sent.PlayerView} player @param {number | null} round @param {Sent.GapView} gap */
function gap({ id, name }, round, { move, removed }) {
  const title = `${name}, round ${round}`;
  const own = (/** @type {string} */ what) => ({ class: "gap", "aria-label": `${title}: ${what}` });
  if (removed) return button(el("s", {}, "removed"), () => turnSheet(move), own("removed"));
  /** @type {Sent.Choice} */
  const whose = { label: name, tap: { do: "add turn", move, player: id } };
  const add = () => missedTurnSheet(title, [whose], editsFromNow());
  return mayPlay() && button("+", add, own("add a missed turn"));
}
