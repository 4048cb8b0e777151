// A column a player, a row a round. A large table is dealt onto several pads, so none is too wide.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { day, figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { mendAdjustment } from "../sheets/mend.js";
import { missedTurnSheet } from "../sheets/missed.js";
import { editsFromNow } from "../sheets/preview.js";
import { turnSheet } from "../sheets/turn.js";
import { inColumns } from "./standings.js";

const LATEST = 6; // rows

let showsAll = false;

/** @param {Sent.GameView} game */
export function scorepad(game) {
  const players = inColumns(game);
  const pads = Math.ceil(players.length / (innerWidth < 420 || players.length > 6 ? 4 : 6));
  const each = Math.ceil(players.length / pads);
  const toggle = () => {
    showsAll = !showsAll;
  };
  return el(
    "section.scorepad.card",
    { "aria-label": "Scorepad", tabindex: 0 },
    el(
      "div.pad-head",
      {},
      el(
        "h2",
        {},
        game.rules.name,
        el("span.note", {}, ` ${game.round}`),
        el("span.date", {}, ` · ${day(game.date)}`),
      ),
      game.rows.length > LATEST &&
        button("All rounds", toggle, { class: "small", "aria-pressed": showsAll }),
    ),
    game.result && el("p.date", {}, game.result),
    game.rows.length
      ? Array.from({ length: pads }, (_, i) => pad(game, players.slice(i * each, (i + 1) * each)))
      : el("p.note", {}, "Each turn is written here. Tap one to put it right."),
  );
}

/** @param {Sent.GameView} game @param {Sent.PlayerView[]} players */
function pad(game, players) {
  /** @param {Sent.RowView} row @param {number} place */
  const line = ({ round, cells, gaps }, place) =>
    el(
      "tr",
      { key: place, class: !showsAll && place < game.rows.length - LATEST && "older" },
      el("th", { scope: "row" }, round ?? "±"),
      players.map((player) =>
        el(
          "td",
          {},
          cells[player.id] && cell(player, round, cells[player.id]),
          gaps[player.id] && gap(player, round, gaps[player.id]),
        ),
      ),
    );
  const head = (/** @type {Sent.PlayerView} */ each) =>
    el("th", { scope: "col" }, badge(each.look), named(each.name));
  return el(
    "table.pad",
    {},
    el(
      "thead",
      {},
      el("tr", {}, el("th", { scope: "col" }, el("span.unseen", {}, "Round")), players.map(head)),
    ),
    el("tbody", {}, game.rows.map(line)),
    el(
      "tbody.sums",
      {},
      el(
        "tr",
        {},
        el("th", { scope: "row" }, "Σ"),
        players.map((each) => el("td", {}, figure(each.total))),
      ),
    ),
  );
}

/** @param {Sent.PlayerView} player @param {number | null} round @param {Sent.CellView} cell */
function cell({ name }, round, { move, mark, scored, total, queried }) {
  const label = `${name}, ${round ? `round ${round}` : "adjusted"}: ${mark}`;
  return button(
    [el("b", {}, mark), scored && el("small", {}, figure(total))],
    () => (round ? turnSheet(move) : mendAdjustment(move, label)),
    {
      class: ["cell", !scored && "lost", queried && "queried"],
      "aria-label": label + (queried ? ", in question" : ""),
    },
  );
}

/** @param {Sent.PlayerView} player @param {number | null} round @param {Sent.GapView} gap */
function gap({ id, name }, round, { move, removed }) {
  const title = `${name}, round ${round}`;
  const own = (/** @type {string} */ what) => ({ class: "gap", "aria-label": `${title}: ${what}` });
  if (removed) return button(el("s", {}, "removed"), () => turnSheet(move), own("removed"));
  const whose = { label: name, tap: { do: "add turn", move, player: id } };
  const add = () => missedTurnSheet(title, [whose], editsFromNow());
  return mayPlay() && button("+", add, own("add a missed turn"));
}
