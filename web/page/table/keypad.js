// The buttons that end a throw or a turn, with the number pad or the six faces beside them.
import { isWatching } from "../camera/tools.js";
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { preference } from "../core/screen.js";
import { state } from "../core/state.js";
import { figure } from "../core/words.js";
import { facePicker } from "../parts/dice.js";
import { display, numberPad, TYPE_FIRST } from "../parts/number-pad.js";
import {
  bank,
  carried,
  clearTyped,
  farkle,
  isBehind,
  NO_DICE,
  rollAgain,
  tapInOrder,
  toggleSpringboard,
  typeDie,
  typeDigit,
  typed,
} from "./typing.js";

// The coach has nothing to say about a number.
const byDice = preference("dice", () => Boolean(state().game?.players.some((e) => e.coached)));

// The next turn may be typed before the reply to the last one has come.
const QUEUES = { "data-queues": true };

let opened = false;

/** @param {Sent.GameView} game */
const isNeeded = ({ players, turn }) =>
  !isWatching() || players.some((each) => each.id === turn?.player && each.far);

export const keypadKind = () => (byDice.isOn() ? "dice" : "points");

/** Which keypad is in view, if any. @param {Sent.GameView} game */
export const openKeypad = (game) =>
  isNeeded(game) || opened || typed.digits || typed.faces.length ? keypadKind() : null;

/** @param {Sent.GameView} game */
export function keypadSwitches(game) {
  const open = openKeypad(game);
  /** @param {string} label @param {() => unknown} change */
  const one = (label, change) => button(label, () => [change(), clearTyped()], { class: "small" });
  const toggle = () => {
    opened = !open;
  };
  return [
    open &&
      one(open === "dice" ? "Type the points" : "Type the dice", () =>
        byDice.turn(open !== "dice"),
      ),
    !isNeeded(game) && one(open ? "Hide keys" : "Type it in", toggle),
  ];
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn as it would be with any typed dice */
export function keypad(game, turn) {
  const open = openKeypad(game);
  // It keeps its place while a computer plays.
  const inert = game.players.some((each) => each.id === turn.player && each.computer);
  const farkleButton = button("Farkle", farkle, QUEUES);
  if (open === "points")
    return el(
      "div.keypad",
      { inert },
      numberPad(typeDigit, pointsSoFar(turn), [farkleButton, bankButton(turn, TYPE_FIRST)]),
    );
  const hasDice = typed.faces.length > 0;
  const { offer } = turn;
  const first =
    offer?.dice && !hasDice
      ? button(springboard(offer), () => tapInOrder({ do: "springboard" }), { class: "offer" })
      : open &&
        steadyButton("Roll again", hasDice || isBehind(), rollAgain, {
          ...QUEUES,
          title: !hasDice && NO_DICE,
        });
  return el(
    "div.keypad",
    { inert },
    open && facePicker(typeDie, { repeats: true }),
    el("div.actions", {}, el("span", {}, first), farkleButton, bankButton(turn, open && NO_DICE)),
  );
}

/** @param {Sent.OfferView} offer */
const springboard = ({ points }) => [el("small", {}, "Springboard"), ` +${figure(points)}`];

/** @param {Sent.TurnInPlay} turn */
function pointsSoFar(turn) {
  const [from, own] = [carried(turn), typed.digits && figure(Number(typed.digits))];
  return [
    turn.offer &&
      button(springboard(turn.offer), toggleSpringboard, {
        class: "offer",
        "aria-pressed": typed.sprung,
      }),
    display(from ? `${figure(from)} + ${own || "…"}` : own),
  ];
}

/** @param {Sent.TurnInPlay} turn @param {string | null} nothingTyped what to do first */
function bankButton(turn, nothingTyped) {
  const points = typed.digits && figure(carried(turn) + Number(typed.digits));
  const usable = points || typed.faces.length > 0 || isBehind() || !turn.why_not_bank;
  return steadyButton(points ? `Bank ${points}` : turn.bank_label, usable, bank, {
    ...QUEUES,
    id: "bank",
    class: (points || turn.bank_scores) && "main",
    title: !usable && ((!turn.throws.length && nothingTyped) || turn.why_not_bank),
  });
}
