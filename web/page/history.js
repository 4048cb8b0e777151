// Past games, and each player's record.
import { attempt, state, upload } from "./api.js";
import { button, el, figure, fill, named } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

const AT_A_TIME = 20;

export async function historySheet() {
  const body = openSheet("Past games");
  const justDeleted = new Set(); // these stay in the list, with their way back
  let [shown, withDeleted] = [AT_A_TIME, false];

  async function mark(game, deleted) {
    justDeleted.add(game.id);
    if (await attempt(`/api/host/games/${game.id}`, { deleted })) draw();
  }

  function row(game) {
    const when = new Date(game.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const scores = game.scores.map(([name, total], seat) => [
      seat > 0 && ", ",
      el(name === game.winner ? "b" : "span", {}, named(name), ` ${figure(total)}`),
    ]);
    const open = closing(() => attempt(`/api/games/${game.id}/open`, {}));
    const buttons = game.deleted
      ? state.host && button("Bring back", () => mark(game, false))
      : [
          state.may_play && button(game.winner ? "Open" : "Resume", open),
          state.host && button("Delete", () => mark(game, true), { class: "quiet" }),
        ];
    const outcome = game.deleted ? "deleted" : game.winner ? [named(game.winner), " won"] : "unfinished";
    const about = el("p.note", {}, named(game.rules), ` · ${when} · `, outcome);
    return el("li", {}, el("div", {}, el("p", {}, scores), about), el("div.buttons", {}, buttons));
  }

  async function draw() {
    const past = await attempt("/api/games");
    if (!past) return;
    const games = past.games.filter((game) => !game.deleted || withDeleted || justDeleted.has(game.id));
    fill(
      body,
      past.records.length > 0 && records(past.records),
      games.length ? el("ol.past", {}, games.slice(0, shown).map(row)) : el("p", {}, "No games yet."),
      el(
        "div.buttons",
        {},
        games.length > shown && button("Show more", () => draw((shown += 5 * AT_A_TIME))),
        games.length < past.games.length && button("Show deleted games", () => draw((withDeleted = true))),
        state.may_play && button("Import a scoresheet", closing(() => upload("/api/import", ".txt,text/plain"))),
      ),
    );
  }

  await draw();
}

function records(players) {
  const heads = ["Player", "Won", "Best turn", "Farkles"].map((text) => el("th", { scope: "col" }, text));
  const row = (each) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, named(each.name)),
      [`${each.wins} of ${each.games}`, figure(each.best_turn), `${Math.round((100 * each.farkles) / each.turns)}%`].map((text) => el("td", {}, text)),
    );
  return el("table.plain", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, players.map(row)));
}
