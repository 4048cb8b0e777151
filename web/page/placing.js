// The guide to choosing and placing the camera, with the rolling area.
import { ask, attempt, state, watch } from "./api.js";
import { button, el, fill } from "./dom.js";
import { startFeeding, stopFeeding } from "./feed.js";
import { phonesSheet } from "./phones.js";
import { livePicture, showArea } from "./picture.js";
import { closeSheet, openSheet } from "./sheet.js";

const OTHERS = { browser: "This browser's camera", phone: "A phone", none: "No camera" };
const STEPS = [
  "Point the camera down at the table, from about a forearm's length above. A slant is fine.",
  "Prop it so that it stays still: a stack of books will do.",
  "Put a few dice down. Each should get a green ring with its number. Nothing is scored until you tap Done.",
];
const KEY_STEP = 0.04;
const REMINDER = 2000; // milliseconds
const advice = el("div", { role: "status" });

watch(showAdvice);

export async function placingSheet() {
  const picture = livePicture();
  const whole = button("Use the whole picture", () => attempt("/api/area", { area: null }));
  const body = openSheet(
    "Place the camera",
    el("div.chooser"),
    el("ol.steps", {}, STEPS.map((step) => el("li", {}, step))),
    el("div.view", {}, picture),
    advice,
    el("p.note", {}, "Drag over the picture to mark a rolling area: the rest is then ignored. Pictures stay on your own devices, and are not stored."),
    el("div.buttons", {}, whole, button("Done", closeSheet, { class: "main" })),
  );
  markArea(picture);
  holdScoring(body.closest("dialog"));
  showAdvice(state);
  const cameras = state.host && (await attempt("/api/host/cameras", {}));
  if (cameras) fill(body.firstChild, chooser(cameras));
}

function holdScoring(dialog) {
  const say = (placing) => ask("/api/placing", { placing }).catch(() => {}); // a lost server is shown elsewhere
  const reminding = setInterval(() => document.hidden || say(true), REMINDER);
  dialog.addEventListener("close", () => (clearInterval(reminding), say(false)));
  say(true);
}

function showAdvice({ camera }) {
  if (!advice.isConnected) return;
  const notes = [camera.problem, ...camera.advice].filter(Boolean);
  if (advice.textContent !== notes.join("")) fill(advice, notes.map((note) => el("p.warning", {}, note)));
}

function chooser({ webcams, chosen }) {
  const choices = [...webcams.map((name) => [name, name]), ...Object.entries(OTHERS)];
  const known = choices.some(([value]) => value === chosen);
  const current = state.camera.source === "none" ? "none" : known ? chosen : chosen === "" && webcams[0];

  async function choose() {
    stopFeeding();
    if (!(await attempt("/api/host/cameras", { camera: select.value }))) return;
    if (select.value === "browser") startFeeding();
    if (select.value === "phone") phonesSheet();
  }

  const select = el(
    "select",
    { onchange: choose },
    !current && el("option", { disabled: true, selected: true }, chosen === null ? "The one given at the start" : "Choose…"),
    choices.map(([value, label]) => el("option", { value, selected: value === current }, label)),
  );
  return el("label", {}, "Camera", select);
}

/** By dragging; or by the arrow keys, which move the area, and with Shift change its size. */
function markArea(picture) {
  const clamp = (share) => Math.min(1, Math.max(0, share));
  const at = (event) => {
    const box = picture.getBoundingClientRect();
    return [clamp((event.clientX - box.left) / box.width), clamp((event.clientY - box.top) / box.height)];
  };
  let corner, area;
  Object.assign(picture, { tabIndex: 0, role: "application", ariaLabel: "Rolling area. Arrows move it; Shift and arrows resize it." });
  picture.classList.add("marking");
  picture.onpointerdown = (event) => {
    [corner, area, picture.dataset.dragging] = [at(event), null, "yes"];
    picture.setPointerCapture(event.pointerId);
  };
  picture.onpointermove = (event) => {
    if (!picture.dataset.dragging) return;
    const [x, y] = at(event);
    area = [Math.min(x, corner[0]), Math.min(y, corner[1]), Math.max(x, corner[0]), Math.max(y, corner[1])];
    showArea(picture, area);
  };
  picture.onlostpointercapture = async () => {
    if (area) await attempt("/api/area", { area });
    delete picture.dataset.dragging;
  };
  picture.onkeydown = (event) => {
    const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    if (!way) return;
    event.preventDefault();
    const moved = (share, side) => clamp(share + (event.shiftKey && side < 2 ? 0 : way[side % 2] * KEY_STEP));
    attempt("/api/area", { area: (state.camera.area ?? [0, 0, 1, 1]).map(moved) });
  };
}
