// Sheets that write in a throw or a turn that was missed.
import { select, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closeSheets, closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { die, facePicker } from "../parts/dice.js";
import { farkleButton, pointsForm } from "../parts/number-pad.js";

/** @import { Edits } from "./preview.js" */

/** @param {number} move any move of the turn @param {Edits} edits */
export function missedThrowSheet(move, edits) {
  const most = state().game?.rules.dice ?? 0;
  /** @type {number[]} */
  const faces = [];
  const add = closing(() => edits({ do: "add throw", move, faces }));
  const slots = () =>
    Array.from({ length: most }, (_, i) => (faces[i] ? die(faces[i]) : el("span.slot")));
  const view = () => [
    el(
      "div.cloth.missed",
      {},
      el("div.dice", { role: "img", "aria-label": faces.join(" ") || "No dice yet" }, slots()),
    ),
    facePicker((face) => faces.length < most && faces.push(face), { repeats: true }),
    el(
      "div.buttons",
      {},
      steadyButton("Erase", faces.length, () => faces.pop(), { "data-repeats": true }),
      steadyButton("Add it", faces.length, add, { class: "main" }),
    ),
  ];
  openSheet("Which dice were thrown?", view, { over: true });
}

/**
 * @param {string} title
 * @param {Sent.Choice[]} players who may have had the turn, the likeliest first
 * @param {Edits} edits
 */
export function missedTurnSheet(title, players, edits) {
  const whose = { index: "0" };
  /** @param {Partial<Sent.AddTurnTap>} score */
  const write = async (score) => {
    const turn = /** @type {Sent.AddTurnTap} */ (players[Number(whose.index)].tap);
    const done = await edits({ ...turn, ...score });
    if (done) closeSheets();
    return done;
  };
  /** @type {[string, string][]} */
  const names = players.map(({ label }, index) => [String(index), label]);
  const form = pointsForm((points) => write({ points }));
  const view = () => [
    names.length > 1 &&
      el(
        "label.setting",
        {},
        "Whose turn",
        select(names, whose.index, (index) => Object.assign(whose, { index })),
      ),
    form(farkleButton((later) => write({ later }))),
  ];
  openSheet(title, view, { over: true });
}
