// After play that went unseen: whose turn it is, and then what is at stake.
import { button, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { closing, openSheet } from "../core/sheet.js";
import { tap } from "../core/taps.js";
import { pointsForm } from "../parts/number-pad.js";

/** @import { Child } from "../core/dom.js" */

const SMALL = { class: "small" };
/** @type {[string, string][]} */
const LEFT = [
  ["", "Not sure"],
  ...[..."123456"].map((n) => /** @type {[string, string]} */ ([n, n])),
];

/**
 * @param {Sent.WhereView} where
 * @param {Child} later a button that puts the question off
 * @param {Child} elsewhere for a screen that only watches
 */
export function whereCard({ text, yes, players }, later, elsewhere) {
  const whose = () => players.map((each) => button(each.label, () => stakeSheet(each), SMALL));
  const no = () => openSheet("Whose turn is it?", () => el("div.buttons", {}, whose()));
  const answers = yes
    ? [button("Yes", () => tap(yes), { class: "small main" }), button("No", no, SMALL), later]
    : whose();
  return el(
    "div.question",
    { key: "where", role: "group", "aria-label": "Question" },
    el("div.asked", {}, el("p", {}, text)),
    mayPlay() ? el("div.buttons", {}, answers) : elsewhere,
  );
}

/** @param {Sent.Choice} whose */
function stakeSheet(whose) {
  const typed = { leaving: "" };
  const resume = /** @type {Sent.ResumeTap} */ (whose.tap);
  // The answer is about the table as it is now, whatever the referee has made of it meanwhile.
  const send = async (/** @type {number} */ points) =>
    (await tap({ ...resume, points, leaving: Number(typed.leaving) || null })) === "done";
  const form = pointsForm(send);
  const nothing = closing(() => send(0));
  openSheet(`${whose.label}: what is at stake?`, () => [
    el("p", {}, "Type this turn's points so far, with the dice that lie on the table."),
    form(button("Nothing yet", nothing)),
    el(
      "label.setting",
      {},
      "Dice left to throw",
      select(LEFT, typed.leaving, (leaving) => Object.assign(typed, { leaving })),
    ),
  ]);
}
