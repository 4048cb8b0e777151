// The keyboard.
import { attempt, state, tap } from "./api.js";
import { el } from "./dom.js";
import { enterDice, enterTotal, farkle } from "./keypad.js";
import { openSheet, sheetIsOpen } from "./sheet.js";

/** @type {Record<string, [string, (game: import("./api.js").Game) => any]>} */
const KEYS = {
  Space: ["Bank", (game) => game.turn && tap({ do: "bank" })],
  Z: ["Undo", (game) => game.can_undo && tap({ do: "undo" })],
  Y: ["Redo", (game) => game.can_redo && tap({ do: "redo" })],
  T: ["Enter a turn's total", (game) => game.turn && enterTotal()],
  F: ["Farkle", (game) => game.turn && farkle()],
  S: ["Take the springboard", (game) => game.turn && tap({ do: "springboard" })],
  P: ["Pause or resume the camera", () => attempt("/api/pause", { paused: state.camera.status !== "paused" })],
  R: ["Read now", () => attempt("/api/read-now", {})],
};

// A button that was clicked keeps the focus, but Space must still bank. One reached by Tab is pressed.
let tabbing = false;

export function keysSheet() {
  const keys = [
    ["1 to 6", "Enter dice, then Enter if there are fewer than all"],
    ...Object.entries(KEYS).map(([key, [does]]) => [key, does]),
    ["?", "This list"],
  ];
  const row = ([key, does]) => el("tr", {}, el("th", { scope: "row" }, el("kbd", {}, key)), el("td", {}, does));
  openSheet("Keys", el("table.plain.keys", {}, el("tbody", {}, keys.map(row))));
}

addEventListener("pointerdown", () => (tabbing = false));

addEventListener("keydown", (event) => {
  if (event.key === "Tab") tabbing = true;
  const { target } = event;
  const key = event.key === " " ? "Space" : event.key?.toUpperCase();
  const undoing = (event.ctrlKey || event.metaKey) && key === "Z";
  if (target.closest?.("input, select") || ((event.ctrlKey || event.metaKey || event.altKey) && !undoing)) return;
  if (sheetIsOpen()) return /^[1-6]$/.test(key) && document.querySelector(`dialog [data-face="${key}"]`)?.click();
  if (key === "?") return keysSheet();
  if (!state?.game || !state.may_play || (key === "Space" && tabbing && target.closest?.("button, summary"))) return;
  if (/^[1-6]$/.test(key) && state.game.turn) return enterDice(Number(key));
  if (!Object.hasOwn(KEYS, key)) return;
  event.preventDefault();
  if (!event.repeat) KEYS[key === "Z" && event.shiftKey ? "Y" : key][1](state.game);
});
