// The keyboard.
import { readNow, togglePause } from "../camera/tools.js";
import { el } from "../core/dom.js";
import { mayPlay, onTv, showOnTv } from "../core/screen.js";
import { openSheet, sheetIsOpen } from "../core/sheet.js";
import { hasState, state } from "../core/state.js";
import { tap } from "../core/taps.js";
import { totalSheet } from "../sheets/total.js";
import { bank, enterDice, eraseDie, farkle, tapInOrder, typeDie } from "./typing.js";

/** @type {Record<string, [string, (game: Sent.GameView) => any]>} */
const KEYS = {
  Enter: ["Enter the dice typed so far", enterDice],
  Backspace: ["Erase the last of them", eraseDie],
  Space: ["Bank", (game) => game.turn && bank()],
  F: ["Farkle", (game) => game.turn && farkle()],
  T: ["Enter a turn's total", (game) => game.turn && totalSheet()],
  S: ["Take the springboard", (game) => game.turn && tapInOrder({ do: "springboard" })],
  Z: ["Undo", (game) => game.can_undo && tap({ do: "undo" })],
  Y: ["Redo", (game) => game.can_redo && tap({ do: "redo" })],
  P: ["Pause or resume the camera", togglePause],
  R: ["Read now", readNow],
};

// A button that was clicked keeps the focus, but Space must still bank. One reached by Tab is pressed.
let tabbing = false;

export function keysSheet() {
  const keys = [
    ["1 to 6", "A die"],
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
  const [isDie, undoing] = [/^[1-6]$/.test(key), (event.ctrlKey || event.metaKey) && key === "Z"];
  if (key === "Tab" || isDie) tabbing = !isDie;
  if (onTv && key === "Escape") showOnTv(false);
  const modified = (event.ctrlKey || event.metaKey || event.altKey) && !undoing;
  if (!hasState() || modified || target.closest("input, select, textarea")) return;
  if (sheetIsOpen())
    return (
      isDie &&
      /** @type {HTMLElement | null} */ (
        document.querySelector(`dialog [data-face="${key}"]`)
      )?.click()
    );
  if (key === "?") return keysSheet();
  const { game } = state();
  const pressing = ["Space", "Enter"].includes(key) && tabbing && target.closest("button, summary");
  if (!game || !mayPlay() || pressing || !(isDie || Object.hasOwn(KEYS, key))) return;
  event.preventDefault();
  if (event.repeat) return;
  if (isDie) typeDie(Number(key), true);
  else KEYS[key === "Z" && event.shiftKey ? "Y" : key][1](game);
});
