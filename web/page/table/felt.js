// The turn in play. The picture gives up room to a message or a question, so nothing is covered
// and the buttons under it stay put.
import { photoOnItsWay } from "../camera/photo.js";
import { hasPicture, picture } from "../camera/picture.js";
import { cameraTools } from "../camera/tools.js";
import { el } from "../core/dom.js";
import { toastView } from "../core/messages.js";
import { mayPlay, preference } from "../core/screen.js";
import { sheetIsOpen } from "../core/sheet.js";
import { figure, named } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { chancesBar } from "./chances.js";
import { keypad, keypadSwitches, openKeypad } from "./keypad.js";
import { lastThrow, typedThrow } from "./last-throw.js";
import { message } from "./message.js";
import { asks, questionCard } from "./questions.js";
import { victory } from "./review.js";
import { throwRow } from "./throws.js";
import { typed } from "./typing.js";

const EARLIER_THROWS = 3; // as many as fit in the picture's place

export const farkleRisk = preference("risk", () => false);

/** @param {Sent.GameView} game @param {Sent.TurnView} turn */
export const playerOf = ({ players }, turn) =>
  players.find((each) => each.id === turn.player) ?? players[0];

/** Rows for the few throws before the last. @param {Sent.ThrowView[]} throws */
export const earlierRows = (throws) =>
  throws.slice(-EARLIER_THROWS - 1, -1).map((thrown) => throwRow(thrown, null));

/** @param {Sent.GameView} game */
export function felt(game) {
  if (!game.turn) {
    const news = [lastThrow(game, null), message(game), questionCard(game)];
    return el("section.felt.cloth.won", { "aria-label": "The result" }, victory(game, news));
  }
  const [turn, open] = [typed.draft ?? game.turn, mayPlay() && openKeypad(game)];
  const hasDice = open !== "points" || turn.throws.length > 0 || game.landed;
  return el(
    "section.felt.cloth",
    { class: [open && `by-${open}`, asks(game) && "asks"], "aria-label": "This turn" },
    heading(game, turn, open !== "points" || turn.points > 0),
    chancesBar(game),
    stage(game, turn, open),
    hasDice && (typed.faces.length ? typedThrow(game.turn) : lastThrow(game, turn)),
    (hasDice || turn.advice) && outlook(game, turn),
    mayPlay() && keypad(game, turn),
    cameraTools(open, keypadSwitches(game)),
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn @param {boolean} [withStake] */
export function heading(game, turn, withStake = true) {
  const { look } = playerOf(game, turn);
  return el(
    "div.heading",
    { class: hue(look), style: { "--letters": `${turn.name}'s turn`.length } },
    badge(look),
    el("div", {}, el("h2", {}, named(turn.name), "'s turn"), el("p.note", {}, turn.goal)),
    el(
      "p.stake",
      { hidden: !withStake },
      el("b", {}, figure(turn.points)),
      el("span.note", {}, "at stake"),
    ),
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn @param {string | null | false} open which keypad is */
function stage(game, turn, open) {
  const sight = photoOnItsWay() ?? (hasPicture() && picture(false));
  const rows = earlierRows(turn.throws);
  const hint = open === "dice" && "Throw, and tap the dice that score.";
  const soFar = rows.length ? rows : el("p.note", {}, turn.sprung ?? (!turn.throws.length && hint));
  return el(
    "div.stage",
    { class: !sight && "blind" },
    el("div.news", {}, !sheetIsOpen() && toastView(), message(game)),
    el(
      "div.scene",
      {},
      el("div.sight", {}, sight || el("div.so-far", {}, soFar)),
      questionCard(game),
    ),
  );
}

/** What comes next, or the coach's advice. @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
export function outlook(game, turn) {
  const { next_throw, odds, advice, offer } = turn;
  const typing = typed.draft ? `Next: ${next_throw.toLowerCase()}.` : "Nothing scores so far.";
  const next = typed.faces.length ? typing : (offer?.question ?? `${next_throw}.`);
  const plain = playerOf(game, turn).computer ? "The computer is playing." : next;
  const notes = [advice?.reason, (advice || farkleRisk.isOn()) && odds].filter(Boolean);
  return el(
    "p.outlook",
    {},
    el("b", {}, advice ? `Coach: ${advice.headline}` : plain),
    el("span.note", {}, ` ${notes.join(" ")}`),
  );
}
