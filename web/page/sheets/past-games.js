// Past games: opening, deleting, bringing back and importing; and saving everything.
import { ask, attempt, fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { download, pickFile } from "../core/files.js";
import { toast } from "../core/messages.js";
import { mayPlay } from "../core/screen.js";
import { closeSheets, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { day, figure, named } from "../core/words.js";
import { gameNotesSheet } from "./notes.js";
import { pastGameSheet } from "./past-game.js";

const AT_A_TIME = 30; // games
const MOST_WARNINGS = 3; // about an import, which must fit in one message

export function pastGamesSheet() {
  const [box, list] = [fetched("/api/games"), { length: AT_A_TIME }];

  /** One game's row. A deleted game keeps it, so that nothing moves. @param {Sent.PastGame} game */
  function row(game) {
    const { id, played, deleted, rules, winner, over, place, scores, notes } = game;
    const mark = async () =>
      (await attempt(`/api/host/games/${id}`, { deleted: !deleted })) && box.reload();
    return el(
      "li.past",
      { key: id },
      el(
        "div",
        { class: deleted && "deleted" },
        el(
          "b",
          {},
          winner
            ? [named(winner), place ? ` came ${place}` : " won"]
            : over
              ? "Nobody won"
              : "Unfinished",
        ),
        el(
          "p",
          {},
          scores.map(([name, total], i) => [i > 0 && " · ", named(name), ` ${figure(total)}`]),
        ),
        el("p.note", {}, `${rules}, ${day(played, { timeStyle: "short" })}`),
      ),
      button("Open", () => pastGameSheet(game), { class: "small", disabled: deleted }),
      button(notes ? `Notes (${notes})` : "Notes", () => gameNotesSheet(id, box.reload), {
        class: "small",
      }),
      state().host && button(deleted ? "Bring back" : "Delete", mark, { class: "small" }),
    );
  }

  /** @param {File} file */
  async function load(file) {
    const answer = await attempt("/api/host/everything", file);
    await box.reload();
    if (answer) openSheet("Load everything", () => el("p", {}, answer.said), { over: true });
  }

  function view() {
    /** @type {Sent.PastGames | null} */
    const past = box.value;
    return [
      el(
        "div.buttons",
        {},
        mayPlay() && button("Import a scoresheet", () => pickFile("scoresheet", importSheet)),
        state().host &&
          !state().demo && [
            button("Save everything", () => download("/api/host/everything")),
            button("Load everything", () => pickFile("everything", load)),
          ],
      ),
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

/** @param {File} file @param {string} [answer] to the question whether it is a stored game */
async function importSheet(file, answer) {
  try {
    const { warnings, said } = await ask(`/api/import${answer ? `?as=${answer}` : ""}`, file);
    closeSheets();
    toast([...warnings.slice(0, MOST_WARNINGS), said].join(" ").trim());
  } catch (error) {
    const { status, message } = /** @type {import("../core/api.js").Refusal} */ (error);
    if (status !== 409 || answer) return toast(message);
    const view = () => [
      el("p", {}, message),
      button("Yes, use this sheet's scores", () => importSheet(file, "same")),
      button("No, it is another game", () => importSheet(file, "new")),
    ];
    openSheet("The same game?", view, { over: true });
  }
}
