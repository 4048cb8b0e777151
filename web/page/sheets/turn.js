// One turn. Its score is written over first; its pictures and the rarer edits are folded below.
import { ask, attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { closeSheets, openSheet } from "../core/sheet.js";
import { state, watchSteps } from "../core/state.js";
import { tapsFromNow } from "../core/taps.js";
import { named } from "../core/words.js";
import { farkleButton, pointsForm } from "../parts/number-pad.js";
import { enlarge, enlargeable, evidence, picturesOf, still } from "../parts/stills.js";
import { changesBanner } from "../table/changes.js";
import { keepChoice, throwRow } from "../table/throws.js";
import { answers } from "./answers.js";
import { choiceButton, counting, facesOf, mendDie } from "./mend.js";
import { missedThrowSheet, missedTurnSheet } from "./missed.js";
import { editsFromNow } from "./preview.js";

/** @import { Edits } from "./preview.js" */
/** @typedef {{turn: Sent.TurnSheet, edits: Edits, game: string, move: number, first: string, unfolded: boolean}} Open */

const SMALL = { class: "small" };
const NO_PICTURES =
  "Pictures are never saved, so they are gone once farklecam restarts or another game is opened. " +
  "A throw that was typed in has none.";

/** @type {Open | null} */
let open = null;
let loads = 0;

/** While it is open, it shows what an edit changed, and the felt does not. */
export const turnSheetIsOpen = () => open !== null;

/** @param {number} move any move of the turn @param {boolean} [diceFirst] */
export async function turnSheet(move, diceFirst = false) {
  const [edits, { id, stamp }] = [editsFromNow(), /** @type {Sent.GameView} */ (state().game)];
  const turn = await attempt(`/api/games/${id}/turns/${move}`);
  if (!turn) return;
  /** @type {Open} */
  const own = {
    turn,
    edits,
    game: id,
    move: turn.throws[0]?.move ?? move,
    first: stamp,
    unfolded: turn.questions.length > 0,
  };
  const form = pointsForm((points) => own.edits({ do: "total", move: own.move, points }));
  const onclose = () => {
    open = null;
  };
  openSheet(
    () => own.turn.title,
    () => view(own, form, diceFirst),
    { onclose },
  );
  open = own;
}

// The sheet follows the game, and its taps mean the turn as it shows it.
watchSteps(async ({ id }) => {
  const [own, edits, load] = [open, editsFromNow(), ++loads];
  if (own?.game !== id) return;
  const turn = await ask(`/api/games/${id}/turns/${own.move}`).catch((refusal) => refusal.status);
  if (own !== open || load !== loads) return;
  if (turn === 400)
    closeSheets(); // the turn has been undone
  else if (typeof turn === "object") Object.assign(own, { turn, edits });
  redraw();
});

/** @param {Open} own @param {ReturnType<typeof pointsForm>} form @param {boolean} diceFirst */
function view(own, form, diceFirst) {
  const [{ turn, edits, move, first, unfolded }, { game }] = [own, state()];
  const mendable = mayPlay() && turn.can_rewrite;
  const gives = turn.gives.map((each) => choiceButton(each, edits));
  const whose = () =>
    openSheet("Whose turn was it?", () => el("div.menu", {}, gives), { over: true });
  const beside = [
    farkleButton((later) => edits({ do: "farkle", move, later })),
    gives.length > 0 && button("Someone else's turn", whose),
  ];
  const pad = mendable && form(beside);
  const restore = mayPlay() && turn.restore && choiceButton(turn.restore, edits);
  const summary = el("summary", {}, "The dice, and other changes");
  // A sheet that opens over this one must not leave it folded again.
  const ontoggle = (/** @type {ToggleEvent} */ { newState }) => {
    own.unfolded = newState === "open";
  };
  return [
    el("div.said", { role: "status" }, game && game.stamp !== first && changesBanner(game)),
    el(
      "p",
      {},
      turn.sprung && `${turn.sprung}. `,
      `${turn.outcome}.`,
      turn.was && [" It was ", el("s", {}, turn.was), "."],
    ),
    restore,
    diceFirst || !pad
      ? [details(own), pad]
      : [pad, el("details", { open: unfolded, ontoggle }, summary, details(own))],
  ];
}

/** @param {Open} own */
function details({ turn, edits, game: id, move }) {
  const onTable = state().game?.id === id;
  const pictures = turn.throws.map((each) =>
    onTable ? picturesOf(each.move, facesOf(each)) : null,
  );
  const missed = () => missedTurnSheet("A missed turn", turn.missed, edits);
  return el(
    "div.stack",
    {},
    turn.questions.map(asked),
    !turn.questions.length && turn.faults.map((fault) => el("p.note", {}, fault)),
    turn.throws.length > 0 &&
      el(
        "ol.cloth.throws",
        {},
        turn.throws.map((_, index) => throwCard(turn, index, pictures, edits)),
      ),
    pictures.includes(null) &&
      el("p.note", {}, pictures.some(Boolean) ? "Some throws have no picture. " : "", NO_PICTURES),
    mayPlay() &&
      el(
        "div.menu",
        {},
        turn.can_add_throw && button("Add a missed throw", () => missedThrowSheet(move, edits)),
        turn.mends.map((each) => choiceButton(each, edits)),
        turn.missed.length > 0 && button("Add a missed turn before it", missed),
      ),
    turn.removed.map((each) => button(named(each.label), () => turnSheet(each.move), SMALL)),
  );
}

/** @param {Sent.QuestionView} question */
const asked = (question) =>
  el(
    "div.open-question.stack",
    {},
    el("p", {}, question.text, " ", question.why),
    mayPlay() && answers(question, tapsFromNow()),
  );

/**
 * @param {Sent.TurnSheet} turn
 * @param {number} index
 * @param {(Sent.Pictures | null | undefined)[]} pictures of each throw
 * @param {Edits} edits
 */
function throwCard({ throws, splits, crossed_out }, index, pictures, edits) {
  const [thrown, seen] = [throws[index], pictures[index]];
  const mendable = mayPlay() && !crossed_out;
  const tapped = (/** @type {number} */ place) =>
    mendable
      ? mendDie(thrown, place, edits)
      : enlarge(evidence(thrown.move, facesOf(thrown), place));
  // What was kept is seen when the next throw lands beside it.
  const next = throws.findIndex((each, later) => later > index && each.counts);
  const kept = thrown.counts && pictures[next]?.beside;
  const { label, tap } = counting(thrown);
  /** @param {Sent.Still} picture @param {string} caption @param {Parameters<typeof still>[2]} mark */
  const figure = (picture, caption, mark) =>
    el(
      "figure",
      {},
      enlargeable(still(picture, caption, mark)),
      el("figcaption.note", { "aria-hidden": true }, caption),
    );
  return el(
    "li",
    { key: thrown.move },
    seen &&
      el(
        "div.seen",
        {},
        figure(seen.thrown, "Thrown", (place) => (thrown.dice[place]?.kept ? "kept" : null)),
        kept && figure(kept, "Kept so far", () => "kept"),
      ),
    el(
      "div.stack",
      {},
      throwRow(thrown, mendable || seen ? tapped : null),
      mendable &&
        el(
          "div.buttons",
          {},
          keepChoice(thrown, edits),
          button(label, () => edits(tap), SMALL),
          splits.includes(thrown.move) &&
            button("Split here", () => edits({ do: "hand over", move: thrown.move }), SMALL),
        ),
    ),
  );
}
