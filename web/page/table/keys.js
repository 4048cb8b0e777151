// The keyboard.
import { readNow, togglePause } from "../camera/tools.js";
import { el } from "../core/dom.js";
import { mayPlay, onTv, showOnTv } from "../core/screen.js";
import { openSheet, sheetIsOpen } from "../core/sheet.js";
import { hasState, state } from "../core/state.js";
import { tap } from "../core/taps.js";
import { ERASE } from "../parts/number-pad.js";
import { keypadKind, openKeypad } from "./keypad.js";
import {
  bank,
  eraseDie,
  farkle,
  rollAgain,
  tapInOrder,
  toggleSpringboard,
  typeDie,
  typeDigit,
} from "./typing.js";

const byDice = () => keypadKind() === "dice";

/** @param {Sent.GameView} game */
const springboard = (game) =>
  openKeypad(game) === "points"
    ? game.turn?.offer && toggleSpringboard()
    : tapInOrder({ do: "springboard" });

/** @type {Record<string, [string, (game: Sent.GameView) => any]>} */
const KEYS = {
  Space: ["Bank", (game) => game.turn && bank()],
  Enter: [
    "Bank the points, or roll again after typing dice",
    (game) => game.turn && openKeypad(game) && (byDice() ? rollAgain() : bank()),
  ],
  [ERASE]: ["Erase", () => (byDice() ? eraseDie() : typeDigit(ERASE))],
  F: ["Farkle", (game) => game.turn && farkle()],
  S: ["Take the springboard", (game) => game.turn && springboard(game)],
  Z: ["Undo", (game) => game.can_undo && tap({ do: "undo" })],
  Y: ["Redo", (game) => game.can_redo && tap({ do: "redo" })],
  P: ["Pause or resume the camera", togglePause],
  R: ["Score the dice that the camera sees", readNow],
};

// A button that was clicked keeps the focus, but Space must still bank. One reached by Tab is pressed.
let tabbing = false;

export function keysSheet() {
  const keys = [
    ["0 to 9", "The points, or a die"],
    ...Object.entries(KEYS).map(([key, [does]]) => [key, does]),
    ["?", "This list"],
  ];
  const rows = keys.map(([key, does]) =>
    el("tr", {}, el("th", { scope: "row" }, el("kbd", {}, key)), el("td", {}, does)),
  );
  openSheet("Keys", () => el("table.plain", {}, el("tbody", {}, rows)));
}

addEventListener("pointerdown", () => {
  tabbing = false;
});

addEventListener("keydown", (event) => {
  const target = event.target instanceof Element ? event.target : document.body;
  const key =
    event.key === " " ? "Space" : event.key?.replace(/^.$/, (letter) => letter.toUpperCase());
  const [isDigit, undoing] = [/^\d$/.test(key), (event.ctrlKey || event.metaKey) && key === "Z"];
  if (key === "Tab" || isDigit) tabbing = !isDigit;
  if (onTv && key === "Escape") showOnTv(false);
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !undoing;
  const pressing =
    ["Space", "Enter"].includes(key) && tabbing && target.closest("a, button, summary");
  if (!hasState() || modified || pressing || target.closest("input, select, textarea")) return;
  const action = sheetIsOpen() ? onTheSheet(key) : onTheTable(key, isDigit, event.shiftKey);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
});

/** @param {string} key */
function onTheSheet(key) {
  const own = document.querySelector(`dialog [data-key="${CSS.escape(key)}"]`);
  return own instanceof HTMLElement && (() => own.click());
}

/** @param {string} key @param {boolean} isDigit @param {boolean} shifted */
function onTheTable(key, isDigit, shifted) {
  const { game } = state();
  if (key === "?") return keysSheet;
  if (!game || !mayPlay()) return null;
  if (isDigit) return () => (byDice() ? /[1-6]/.test(key) && typeDie(Number(key)) : typeDigit(key));
  return key in KEYS && (() => KEYS[key === "Z" && shifted ? "Y" : key][1](game));
}
