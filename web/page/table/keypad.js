// Dice entered by hand. A throw goes in by itself once it has its dice.
import { button, steadyButton } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { state, watch } from "../core/state.js";
import { seenFor, send } from "../core/taps.js";
import { die, facePicker } from "../parts/dice.js";

const FOR_MORE_DICE = 700; // milliseconds, since fewer may have been kept than is shown

/** @type {number[]} */
let typed = [];
/** @type {Sent.GameView | null} as it was at the first of them */
let seen = null;
/** @type {Promise<unknown>} presses wait for the throw before them, so quick ones are not lost */
let queue = Promise.resolve();
let [timer, waiting] = [0, 0];

export const isTyping = () => typed.length > 0;

watch(({ game }, earlier) => game?.id !== earlier?.game?.id && earlier && clear());

/** @param {() => unknown} action */
function inTurn(action) {
  clearTimeout(timer);
  waiting++;
  queue = queue.then(action).finally(() => {
    waiting--;
    redraw();
  });
  return queue;
}

/** @param {number} face */
export function typeDie(face) {
  inTurn(async () => {
    const game = state().game;
    clearTimeout(timer);
    if (!game?.turn) return;
    seen ??= await seenFor("throw");
    typed.push(face);
    if (typed.length >= game.rules.dice) await enter();
    else if (typed.length === game.turn.dice) timer = setTimeout(enterDice, FOR_MORE_DICE);
  });
}

export const enterDice = () => inTurn(enter);
export const eraseDie = () => inTurn(() => (typed.length > 1 ? typed.pop() : clear()));

function clear() {
  clearTimeout(timer);
  [typed, seen] = [[], null];
}

/** @returns {Promise<boolean>} whether nothing is left to enter */
async function enter() {
  clearTimeout(timer);
  if (!seen) return true;
  const outcome = await send({ do: "throw", faces: typed }, seen);
  // Dice that were refused stay, to be mended.
  if (outcome !== "refused" || typed.length >= seen.rules.dice) clear();
  return outcome === "done";
}

/** Banks, after any dice that are still on their way in. */
export function bank() {
  const pressedOn = isTyping() || waiting ? null : seenFor("bank");
  return inTurn(async () => {
    if (await enter()) await send({ do: "bank" }, await (pressedOn ?? seenFor("bank")));
  });
}

export function farkle() {
  const pressedOn = seenFor("farkle");
  return inTurn(async () => {
    clear();
    await send({ do: "farkle" }, await pressedOn);
  });
}

/** @param {Sent.TurnInPlay} turn */
export function keypad(turn) {
  const count = Math.max(turn.dice ?? 0, typed.length);
  const slots = Array.from({ length: count }, (_, i) =>
    typed[i] ? die(typed[i]) : el("span.slot"),
  );
  return el(
    "div.keypad",
    {},
    el(
      "div.typed",
      {},
      steadyButton("⌫", isTyping(), () => void eraseDie(), {
        "aria-label": "Erase",
        "data-repeats": true,
      }),
      el(
        "div.dice",
        { role: "img", "aria-label": `${typed.join(" ") || "No dice"} entered of ${count}` },
        slots,
      ),
      steadyButton("Enter", isTyping(), enterDice),
    ),
    facePicker(typeDie, { repeats: true }),
  );
}

let opened = false;

export const keypadIsOpen = () => opened || isTyping();

export function keypadSwitch() {
  const toggle = () => {
    opened = !keypadIsOpen();
    clear();
  };
  return button("Keypad", toggle, { class: "small", "aria-pressed": keypadIsOpen() });
}
