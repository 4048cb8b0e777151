// The family's notes on a player or a game. What is typed stays on this device until it is saved.
import { ask, attempt, fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { mayPlay } from "../core/screen.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { day } from "../core/words.js";
import { pastTurnSheet } from "../table/turning-points.js";

/** @import { Refusal } from "../core/api.js" */
/** @typedef {{id: string, text: string, edits: number | null}} Draft it edits a note, unless `edits` is null */

/** @returns {Draft} */
const blank = () => ({
  id: [...crypto.getRandomValues(new Uint32Array(2))].map(hex).join(""),
  text: "",
  edits: null,
});
const hex = (/** @type {number} */ number) => number.toString(16).padStart(8, "0");

/** @param {string} id @param {() => void} [onclose] */
export function gameNotesSheet(id, onclose) {
  openSheet("Notes on this game", notesOn({ game: id }).view, { form: true, over: true, onclose });
}

/** It is tied to their latest turn. @param {string} player @param {string} game */
export function turnNoteSheet(player, game) {
  const { view } = notesOn({ player, game }, closeSheet);
  const why = "Only the computer and the family's phones see it, until you show it after the game.";
  openSheet(`A note about ${player}`, () => [el("p.note", {}, why), view()], { form: true });
}

/** @param {Record<string, string>} about a player, a game or both @param {() => void} [added] */
export function notesOn(about, added) {
  const query = new URLSearchParams(about);
  const [box, key] = [fetched(`/api/notes?${query}`), `note on ${query}`];
  /** @type {Draft} */
  let draft = JSON.parse(localStorage.getItem(key) ?? "null") ?? blank();

  /** @param {Draft} next */
  function keep(next) {
    draft = next;
    if (draft.text) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  }

  async function save() {
    const { id, text, edits } = draft;
    try {
      box.value = await (edits === null
        ? ask("/api/notes", { ...about, id, text })
        : ask(`/api/notes/${id}?${query}`, { text, edits }));
      if (draft.text !== text) return;
      keep(blank());
      if (edits === null) added?.();
    } catch (error) {
      const { status, message } = /** @type {Refusal} */ (error);
      if (status === 409) {
        keep({ ...blank(), text: draft.text });
        await box.reload();
      }
      toast(`${message} What you typed is still here.`);
    }
  }

  /** @param {Sent.NoteView} note */
  function entry({ id, text, made, removed, edits, player, game, move, round }) {
    const mark = async () => {
      box.value = (await attempt(`/api/notes/${id}?${query}`, { removed: !removed })) ?? box.value;
    };
    const edit = () => {
      keep({ id, text, edits });
      /** @type {HTMLElement | null} */ (document.querySelector(".notes textarea"))?.focus();
    };
    return el(
      "li",
      { key: id },
      el("p.written", { dir: "auto", class: removed && "deleted" }, text),
      el(
        "p.note",
        {},
        !about.player && player && `${player} · `,
        made ? day(made, { dateStyle: "medium" }) : "Undated",
      ),
      game && move && button(`Round ${round}`, () => pastTurnSheet(game, move), { class: "small" }),
      mayPlay() && [
        !removed && button("Edit", edit, { class: "small", disabled: Boolean(draft.text) }),
        button(removed ? "Bring back" : "Remove", mark, { class: "small" }),
      ],
    );
  }

  function view() {
    /** @type {Sent.NoteView[]} */
    const notes = box.value?.notes ?? [];
    const [standing, removed] = [false, true].map((its) => notes.filter((e) => e.removed === its));
    const editing = draft.edits !== null;
    const typed = (/** @type {any} */ event) => keep({ ...draft, text: event.target.value });
    return el(
      "div.notes.stack",
      {},
      mayPlay() &&
        el(
          "form.stack",
          { onsubmit: save },
          el(
            "label",
            {},
            editing ? "Edit the note" : "A new note",
            el("textarea", {
              rows: 3,
              maxlength: 4000,
              dir: "auto",
              autofocus: Boolean(added),
              value: draft.text,
              oninput: typed,
            }),
          ),
          el(
            "div.buttons",
            {},
            el(
              "button",
              { class: draft.text && "main" },
              editing ? "Save the note" : "Add the note",
            ),
            editing && button("Leave it as it was", () => keep(blank())),
          ),
        ),
      standing.length > 0 && el("ul", {}, standing.map(entry)),
      removed.length > 0 &&
        el(
          "details",
          {},
          el("summary", {}, `Removed notes (${removed.length})`),
          el("ul", {}, removed.map(entry)),
        ),
    );
  }

  return { view, reload: box.reload };
}
