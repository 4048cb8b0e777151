// The scorepad: a column a player, a row a round.
import { state } from "./api.js";
import { button, el, figure, fill, named, part } from "./dom.js";
import { giveTurn, mendTurn } from "./mend.js";

/** @param {import("./api.js").Game} game @param {import("./api.js").Game | null} earlier */
export function drawScorepad(game, earlier) {
  const due = (player) => (player.id === (game.turn?.player ?? game.winner) ? "due" : "");
  const winner = game.players.find((player) => player.id === game.winner);
  const rounds = game.rounds.length ? game.rounds : [{}];
  const row = (cells, round) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, round + 1),
      game.players.map((player) => {
        const [now, was] = [cells[player.id], earlier?.rounds[round]?.[player.id]];
        return el("td", { class: due(player) }, now && cell(now, was, player, round));
      }),
    );
  const heads = game.players.map((player) => el("th", { scope: "col", class: due(player) }, head(player, game)));
  const table = el(
    "table",
    {},
    el("caption", {}, game.rules.name, winner && el("small", {}, named(winner.name), " won")),
    el("thead", {}, el("tr", {}, el("th", { scope: "col" }, el("span.unseen", {}, "Round")), heads)),
    el("tbody", {}, rounds.map(row)),
  );
  table.style.setProperty("--players", game.players.length);
  const before = part("scorepad").firstChild?.scrollTop;
  const pad = el("div.pad", { tabindex: 0, role: "group", "aria-label": "Rounds" }, table);
  fill(part("scorepad"), pad);
  pad.scrollTop = game.changes.length ? before : pad.scrollHeight;
  const column = pad.querySelector("th.due");
  if (column) pad.scrollLeft = column.offsetLeft - (pad.clientWidth - column.offsetWidth) / 2;
}

function head(player, game) {
  const board = player.on_board ? "✓ On the board" : `Needs ${figure(game.rules.meld)}`;
  const status = player.left ? "Has left" : game.rules.meld > 0 && !game.winner && board;
  const name = el("span.name", { title: player.name }, named(player.name));
  const idle = state.may_play && game.turn && !player.left && player.id !== game.turn.player;
  return [
    idle ? button(name, () => giveTurn(player), { "aria-label": `${player.name}: give the turn` }) : name,
    el("b.total", {}, figure(player.total)),
    status && el("span.board", { class: player.on_board && !player.left ? "on" : "" }, status),
  ];
}

function cell(now, was, player, round) {
  const changed = was && (was.mark !== now.mark || was.total !== now.total);
  const doubt = now.queried ? ", in question" : "";
  return button(
    [
      el(now.scored ? "b" : "i", {}, now.mark, now.queried && el("mark", {}, "?")),
      now.scored && el("small", {}, figure(now.total)),
    ],
    () => mendTurn(now.move),
    { class: changed ? "changed" : "", "aria-label": `${player.name}, round ${round + 1}: ${now.mark}${doubt}` },
  );
}
