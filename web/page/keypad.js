// Entering a throw, a turn's total or a farkle by hand.
import { state, tap } from "./api.js";
import { die, facePicker } from "./dice.js";
import { button, countDice, el, fill } from "./dom.js";
import { closing, openSheet, toast } from "./sheet.js";

const DOUBLE_TAP = 700; // milliseconds
let farkled = -Infinity;

/** A second tap would cost the next player their turn. */
export function farkle() {
  if (performance.now() - farkled < DOUBLE_TAP) return;
  farkled = performance.now();
  tap({ do: "farkle" });
}

/** @param {number} [first] a face that has been typed already */
export function enterDice(first) {
  const { turn, rules } = state.game;
  const faces = [];
  const tray = el("div.dice.tray", { role: "status" });
  const send = closing(() => tap({ do: "throw", faces }));
  const done = button("Enter", send, { class: "main" });

  function show() {
    fill(tray, el("span.unseen", {}, faces.join(" ")), faces.map(die));
    done.disabled = !faces.length;
  }

  function add(face) {
    if (faces.length === rules.dice) return;
    faces.push(face);
    show();
    if (faces.length === rules.dice) send();
  }

  function takeBack() {
    faces.pop();
    show();
  }

  const body = openSheet(
    turn.dice ? `Enter ${turn.name}'s ${countDice(turn.dice)}` : "Enter a throw",
    el("div.felt", {}, tray),
    facePicker(add),
    el("div.buttons", {}, button("Take one back", takeBack), done),
  );
  body.addEventListener("keydown", (event) => {
    if (event.key === "Backspace") takeBack();
    // Enter on a button presses that button, unless it was only clicked.
    if (event.key === "Enter" && event.target === body && faces.length) send(event);
  });
  body.addEventListener("click", (event) => event.detail && body.focus());
  show();
  if (first) add(first);
}

export function enterTotal() {
  if (state.game.turn.begun) return toast("A total stands for a whole turn. End this one, then correct it on the scorepad.");
  const send = (points) => closing(() => tap({ do: "total", points }))();
  openSheet(`${state.game.turn.name}'s turn`, totalForm("Points for the whole turn", send, true));
}

/** @param {string} label @param {(points: number) => any} send */
export function totalForm(label, send, autofocus = false) {
  const input = el("input", { inputmode: "numeric", autocomplete: "off", maxlength: 9, autofocus });
  function submit(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (/^(\d+|\d{1,3}[,.' ]\d{3})$/.test(text)) send(Number(text.replace(/\D/g, "")));
    else toast("Write the points like 650 or 1,000.");
  }
  return el("form.inline", { onsubmit: submit }, el("label", {}, label, input), el("button.main", {}, "Write it in"));
}
