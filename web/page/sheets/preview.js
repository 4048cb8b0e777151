// Sends an edit. One that touches two turns shows its result first.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closeSheet, closeSheets, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { seenFor, send } from "../core/taps.js";
import { named } from "../core/words.js";
import { showChanges } from "../table/changes.js";
import { throwRow } from "../table/throws.js";

/** @typedef {(move: Sent.Tap) => Promise<boolean>} Edits says whether the edit was made at once, with no preview */

/** Gives a sender whose edits mean the game as it is now. @returns {Edits} */
export function editsFromNow() {
  const seen = /** @type {Sent.GameView} */ (state().game);
  return (move) => make(move, seen);
}

/** Sends an edit from a button on the page itself, and not on a sheet. @param {Sent.Tap} move */
export const edit = async (move) => make(move, await seenFor(move.do));

/** @param {Sent.Tap} move @param {Sent.GameView} seen */
async function make(move, seen) {
  /** @type {Sent.Preview | null} */
  const preview = await attempt("/api/preview", {
    game: seen.id,
    revision: seen.revision,
    ...move,
  });
  if (preview?.confirm) confirmSheet(preview, seen);
  return preview !== null && !preview.confirm && commit(preview.versions[0].tap, seen);
}

/** @param {Sent.Tap} move @param {Sent.GameView} seen */
async function commit(move, seen) {
  const done = (await send(move, seen)) === "done";
  if (done) showChanges();
  return done;
}

/** @param {Sent.Preview} preview @param {Sent.GameView} seen */
function confirmSheet({ now, versions, revision, stamp }, seen) {
  /** @param {Sent.Version} version @param {number} rank */
  const one = ({ label, tap, turns, changes }, rank) =>
    el(
      "section.stack",
      {},
      el("h3", {}, rank ? "Or" : "It would be"),
      turnList(turns),
      el("p", {}, `${changes.join(". ") || "No total changes"}.`),
      button(
        label,
        async () => (await commit(tap, { ...seen, revision, stamp })) && closeSheets(),
        {
          class: !rank && "main",
        },
      ),
    );
  const view = () => [
    versions.map(one),
    button("Leave it as it is", closeSheet),
    el("section.stack", {}, el("h3", {}, "As it is"), turnList(now)),
  ];
  openSheet("Check this change", view, { over: true });
}

/** @param {Sent.Titled[]} turns */
function turnList(turns) {
  /** @param {Sent.Titled} each */
  const one = ({ title, turn }) =>
    el(
      "div.brief",
      {},
      el("p", {}, el("b", {}, named(title)), ". ", turn.sprung && `${turn.sprung}. `, turn.outcome),
      turn.throws.map((thrown) => thrown.counts && throwRow(thrown, null)),
      turn.faults.slice(0, 1).map((fault) => el("p.note", {}, fault)),
    );
  return turns.length > 0 && el("div.cloth.stack", {}, turns.map(one));
}
