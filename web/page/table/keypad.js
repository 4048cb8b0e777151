// The keypad: the six faces, and the dice typed so far.
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { die, facePicker } from "../parts/dice.js";
import {
  clearDice,
  countsFor,
  enterDice,
  eraseDie,
  keepLeaving,
  typeDie,
  typedDice,
} from "./typing.js";

const NOTHING_TYPED = "Tap the face of each die first.";

/** @param {Sent.GameView} game @param {boolean} inert it keeps its place while a computer plays */
export function keypad(game, inert) {
  const [typed, counts] = [typedDice(), countsFor(game)];
  const slots = Array.from({ length: Math.max(...counts, typed.length) }, (_, i) =>
    typed[i] ? die(typed[i]) : el("span.slot", { class: i >= counts[0] && "optional" }),
  );
  return el(
    "div.keypad",
    { inert },
    el(
      "div.typed",
      {},
      steadyButton("⌫", typed.length, () => void eraseDie(), {
        "aria-label": "Erase",
        "data-repeats": true,
        title: !typed.length && NOTHING_TYPED,
      }),
      el(
        "div.dice",
        {
          role: "img",
          "aria-label": `${typed.join(" ") || "No dice"} entered of ${counts.join(" or ")}`,
        },
        slots,
      ),
      steadyButton("Enter", typed.length, enterDice, {
        class: counts.includes(typed.length) && "main",
        title: !typed.length && NOTHING_TYPED,
      }),
    ),
    facePicker((face) => typeDie(face), { repeats: true }),
  );
}

/** What Enter would mean, while the dice typed could be a whole throw. @param {Sent.GameView} game */
export function typingHint(game) {
  const [count, counts, { turn }] = [typedDice().length, countsFor(game), game];
  if (!turn || !counts.includes(count)) return null;
  const keep = keepLeaving(turn, count);
  const means = keep
    ? `That keeps ${keep.faces.join(" ")}.`
    : turn.offer && count < game.rules.dice && "That takes the springboard.";
  return { headline: "Press Enter if that is all the dice.", note: means || "" };
}

let opened = false;

export const keypadIsOpen = () => opened || typedDice().length > 0;

export function keypadSwitch() {
  const toggle = () => {
    opened = !keypadIsOpen();
    clearDice();
  };
  return button("Keypad", toggle, { class: "small", "aria-pressed": keypadIsOpen() });
}
