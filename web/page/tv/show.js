// The game as a show, read from across the room: the turn on one side, the ladder on the other.
import { hasPicture, picture } from "../camera/picture.js";
import { cameraNotes } from "../camera/tools.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";
import { figure, named } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { chance, chancesBar } from "../table/chances.js";
import {
  banners,
  coachsReason,
  earlierRows,
  heading,
  lastThrow,
  outlook,
  playerOf,
} from "../table/felt.js";
import { victory } from "../table/review.js";
import { latestRows } from "../table/scorepad.js";
import { highlightsView } from "./highlights.js";

const ROUNDS = 3;
const MANY = 8; // players, above which the rungs are made smaller
const A_FEW = 3; // players, whose rounds fit under their names

/** @param {Sent.GameView} game */
export function show(game) {
  const { turn } = game;
  return el(
    "div.show",
    {},
    el(
      "section.felt.cloth",
      { "aria-label": turn ? "This turn" : "The result" },
      turn
        ? [
            heading(game, turn),
            chancesBar(game),
            stage(game, turn),
            lastThrow(game, turn),
            outlook(game, turn),
          ]
        : victory(game, lastThrow(game, null)),
    ),
    ladder(game),
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
function stage(game, turn) {
  const paused = state().camera.status === "paused";
  const asked = game.where?.text ?? game.questions[0]?.text;
  const earlier = earlierRows(turn.throws);
  const { look } = playerOf(game, turn);
  const upNow = [
    badge(look),
    el("p", {}, turn.throws.length ? turn.outcome : [named(turn.name), " to throw"]),
  ];
  return el(
    "div.stage",
    {},
    el(
      "div.news",
      {},
      paused && el("p.banner.paused", {}, "Paused"),
      [...cameraNotes(), asked].map((note) => note && el("p.banner.notice", {}, note)),
      banners(game),
      coachsReason(turn),
    ),
    el(
      "div.sight",
      {},
      hasPicture() && !paused
        ? picture(false)
        : el("div.so-far", {}, earlier.length ? earlier : upNow),
      highlightsView(),
    ),
  );
}

/** @param {Sent.GameView} game */
function ladder(game) {
  const count = game.players.length;
  const rounds = latestRows({ ...game, rows: game.rows.filter((row) => row.round) }, ROUNDS);
  /** @param {Sent.CellView | undefined} cell */
  const mark = (cell) => el("span", { class: cell && !cell.scored && "lost" }, cell?.mark);
  /** @param {Sent.PlayerView} player */
  const rung = (player) =>
    el(
      "li.rung",
      {
        key: player.id,
        class: [hue(player.look), player.leads && "leads", player.left && "left"],
        "aria-current": player.id === game.turn?.player || null,
      },
      el("b.rank", {}, player.rank),
      badge(player.look),
      el("span.name", { style: { "--letters": player.name.length } }, named(player.name)),
      el(
        "span.needs",
        {},
        player.needs,
        player.computer && " · computer",
        player.average !== null && ` · avg ${figure(player.average)}`,
      ),
      el(
        "span.rounds",
        {},
        chance(game, player) || rounds.map((row) => mark(row.cells[player.id])),
      ),
      el("b.total", {}, figure(player.total)),
      el("i.meter", { style: { "--share": player.progress } }),
    );
  return el(
    "section.ladder",
    { "aria-label": "Standings", class: [count <= A_FEW && "few", count > MANY && "many"] },
    el("h2", {}, game.rules.name, el("span.note", {}, ` ${game.round}`)),
    el("ol", {}, [...game.players].sort((a, b) => a.place - b.place).map(rung)),
  );
}
