// Past games: opening, deleting, bringing back and importing.
import { attempt, fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { pickFile } from "../core/files.js";
import { toast } from "../core/messages.js";
import { mayPlay } from "../core/screen.js";
import { closeSheet, closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { day, figure, named } from "../core/words.js";

const AT_A_TIME = 30;

export function pastGamesSheet() {
  const [box, list] = [fetched("/api/games"), { length: AT_A_TIME }];

  /** A deleted game keeps its row, so that nothing moves. @param {Sent.PastGame} game */
  function row({ id, started, deleted, rules, winner, over, scores }) {
    const mark = async () =>
      (await attempt(`/api/host/games/${id}`, { deleted: !deleted })) && box.reload();
    const open = closing(
      async () => (await putOnTable(`/api/games/${id}/open`, {})) ?? box.reload(),
    );
    return el(
      "li.past",
      { key: id },
      el(
        "div",
        { class: deleted && "deleted" },
        el("b", {}, winner ? [named(winner), " won"] : over ? "Nobody won" : "Unfinished"),
        el(
          "p",
          {},
          scores.map(([name, total], i) => [i > 0 && " · ", named(name), ` ${figure(total)}`]),
        ),
        el("p.note", {}, `${rules}, ${day(started, { timeStyle: "short" })}`),
      ),
      mayPlay() && button(over ? "Open" : "Resume", open, { class: "small", disabled: deleted }),
      state().host && button(deleted ? "Bring back" : "Delete", mark, { class: "small" }),
    );
  }

  function view() {
    /** @type {Sent.PastGames | null} */
    const past = box.value;
    return [
      mayPlay() && button("Import a scoresheet", () => pickFile(".txt,text/plain", importSheet)),
      past?.warning && el("p.warning", {}, past.warning),
      past &&
        (past.games.length
          ? el("ul", {}, past.games.slice(0, list.length).map(row))
          : el("p", {}, "No games yet.")),
      past &&
        past.games.length > list.length &&
        button("Older games", () => Object.assign(list, { length: list.length + AT_A_TIME })),
    ];
  }

  openSheet("Past games", view, { wide: true });
}

/** @param {File} file */
async function importSheet(file) {
  const answer = await attempt("/api/import", file);
  if (!answer) return;
  closeSheet();
  toast(answer.warnings.slice(0, 3).join(" "));
}
