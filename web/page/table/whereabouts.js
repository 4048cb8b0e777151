// After play that went unseen: whose turn it is, and then what is at stake.
import { button, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { closing, openSheet } from "../core/sheet.js";
import { tap } from "../core/taps.js";
import { pointsField, pointsIn } from "../sheets/total.js";

const SMALL = { class: "small" };
/** @type {[string, string][]} */
const LEFT = [
  ["", "Not sure"],
  ...[..."123456"].map((n) => /** @type {[string, string]} */ ([n, n])),
];

/**
 * @param {Sent.WhereView} where
 * @param {import("../core/dom.js").Child} later a button that puts the question off
 */
export function whereCard({ text, yes, players }, later) {
  const whose = () => players.map((each) => button(each.label, () => stakeSheet(each), SMALL));
  const no = () => openSheet("Whose turn is it?", () => el("div.buttons", {}, whose()));
  const answers = yes
    ? [button("Yes", () => tap(yes), { class: "small main" }), button("No", no, SMALL), later]
    : whose();
  return el(
    "div.question",
    { key: "where", role: "group", "aria-label": "Question" },
    el("div.asked", {}, el("p", {}, text)),
    mayPlay() && el("div.buttons", {}, answers),
  );
}

/** @param {Sent.Choice} whose */
function stakeSheet(whose) {
  const typed = { text: "", leaving: "" };
  // The answer is about the table as it is now, whatever the referee has made of it meanwhile.
  const send = async (/** @type {number} */ points) =>
    (await tap({ ...whose.tap, points, leaving: Number(typed.leaving) || null })) === "done";
  const field = () => pointsField(typed.text, (text) => Object.assign(typed, { text }), true);
  openSheet(`${whose.label}: what is at stake?`, () =>
    el(
      "form.stack",
      { onsubmit: closing(() => send(pointsIn(typed.text))) },
      el(
        "div.inline",
        {},
        el("label", {}, "This turn's points, with the dice that lie there", field()),
        el("button.main", {}, "Go on"),
      ),
      el(
        "label.setting",
        {},
        "Dice left to throw",
        select(LEFT, typed.leaving, (leaving) => Object.assign(typed, { leaving })),
      ),
      button(
        "Nothing yet",
        closing(() => send(0)),
      ),
    ),
  );
}
