// After the game: the race, and what it says of each player.
import { attempt, state } from "./api.js";
import { el, figure, fill, named, part } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [600, 240, 88, 28, 14];
const COLOURS = 6; // then the same again, dashed

/** @param {import("./api.js").Game} game */
export async function drawReview(game) {
  const review = await attempt(`/api/games/${game.id}/review`);
  if (!review || state.game?.id !== game.id || state.game.revision !== game.revision) return;
  fill(part("review"), el("h2", {}, "The race"), chart(review), el("ul.portraits", {}, review.players.map(portrait)));
}

const ink = (seat) => `ink-${seat % COLOURS}${seat >= COLOURS ? " dashed" : ""}`;

function chart({ players, target }) {
  const totals = players.flatMap((player) => player.race);
  const [least, most, rounds] = [Math.min(...totals), Math.max(target, ...totals), players[0].race.length - 1];
  const x = (round) => LEFT + ((WIDTH - LEFT - MARGIN) * round) / rounds;
  const y = (total) => MARGIN + ((HEIGHT - BOTTOM - MARGIN) * (most - total)) / (most - least);
  const level = (total) => [
    el("svg:line", { x1: LEFT, x2: WIDTH - MARGIN, y1: y(total), y2: y(total) }),
    el("svg:text", { x: LEFT - 8, y: y(total) + 5, "text-anchor": "end" }, figure(total)),
  ];
  const line = ({ race }, seat) =>
    el("svg:polyline", { class: ink(seat), points: race.map((total, round) => `${x(round)},${y(total)}`).join(" ") });
  return el(
    "svg:svg.race",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Each player's total, round by round, as on the scorepad" },
    [0, target / 2, target].map(level),
    el("svg:text", { x: WIDTH - MARGIN, y: HEIGHT - 4, "text-anchor": "end" }, `Round ${rounds}`),
    players.map(line),
  );
}

function portrait(player, seat) {
  const facts = [
    ["Best turn", player.best_turn],
    ["Farkles", player.farkles],
    ["Lost to greed", player.lost_to_greed],
    ["Springboards", player.springboards],
  ].filter(([, value]) => value !== null);
  return el(
    "li",
    {},
    el("h3", {}, el("span.swatch", { class: ink(seat) }), named(player.name)),
    player.portrait && el("p.portrait", {}, player.portrait),
    el("dl", {}, facts.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, figure(value))))),
    player.luck && el("p.note", {}, el("b", {}, "Luck. "), player.luck),
    player.nerve && el("p.note", {}, el("b", {}, "Nerve. "), player.nerve),
  );
}
