// The game as a show, read from across the room: the turn on one side, the ladder on the other.
import { hasPicture, picture } from "../camera/picture.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";
import { figure } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { revealed } from "../sheets/reveal.js";
import { chance, chancesBar } from "../table/chances.js";
import { earlierRows, heading, outlook, playerOf } from "../table/felt.js";
import { lastThrow } from "../table/last-throw.js";
import { message } from "../table/message.js";
import { asks, questionCard } from "../table/questions.js";
import { reviewOf, victory } from "../table/review.js";
import { latestRows } from "../table/scorepad.js";
import { nameAndTeam } from "../table/standings.js";
import { highlightsView } from "./highlights.js";

const ROUNDS = 3;
const MANY = 8; // players, above which the rungs are made smaller
const A_FEW = 3; // players, whose rounds fit under their names

/** @param {Sent.GameView} game */
export function show(game) {
  const { turn } = game;
  if (!turn) {
    const review = reviewOf(game);
    const shown =
      (review && revealed(review)) || victory(game, [finalTotals(game), questionCard(game)]);
    return el("div.show.won", {}, el("section.felt.cloth", { "aria-label": "The result" }, shown));
  }
  const hasDice = game.landed || turn.throws.length > 0 || game.last_turn?.throws.length;
  return el(
    "div.show",
    {},
    el(
      "section.felt.cloth",
      { "aria-label": "This turn" },
      heading(game, turn, turn.points > 0),
      chancesBar(game),
      stage(game, turn),
      Boolean(hasDice) && lastThrow(game, turn),
      (turn.advice || !turn.offer) && outlook(game, turn),
    ),
    ladder(game),
  );
}

/** @param {Sent.GameView} game */
const byPlace = ({ players }) => [...players].sort((a, b) => a.place - b.place);

/** @param {Sent.GameView} game */
const finalTotals = (game) =>
  el(
    "ol.finals",
    { "aria-label": "Standings" },
    byPlace(game).map((each) =>
      el("li", {}, nameAndTeam(each), el("b.total", {}, figure(each.total))),
    ),
  );

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
function stage(game, turn) {
  const paused = state().camera.status === "paused";
  const earlier = earlierRows(turn.throws);
  const waiting = earlier.length ? earlier : badge(playerOf(game, turn).look);
  const offer = turn.offer && { kind: "springboard", text: turn.offer.question };
  const highlight = highlightsView(offer);
  const sight = [
    hasPicture() && !paused ? picture(false) : el("div.so-far", {}, waiting),
    highlight,
  ];
  return el(
    "div.stage",
    { class: (highlight || asks(game)) && "taken" },
    el("div.news", {}, paused ? el("p.banner.paused", {}, "Paused") : message(game)),
    questionCard(game) ?? el("div.sight", {}, sight),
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
        class: [hue(player.look), player.left && "left"],
        "aria-current": player.id === game.turn?.player || null,
      },
      badge(player.look),
      nameAndTeam(player),
      el("span.needs", {}, player.needs),
      el(
        "span.rounds",
        { class: chance(game, player) && "to-win" },
        chance(game, player) || rounds.map((row) => mark(row.cells[player.id])),
      ),
      el("b.total", {}, figure(player.total)),
      el("i.meter", { style: { "--share": player.progress } }),
    );
  return el(
    "section.ladder",
    { "aria-label": "Standings", class: [count <= A_FEW && "few", count > MANY && "many"] },
    el("h2", {}, game.rules.name, el("span.note", {}, ` ${game.round}`)),
    el("ol", { style: { "--count": count } }, byPlace(game).map(rung)),
  );
}
