// The guide to choosing and placing the camera, with the rolling area.
import { ask, attempt } from "../core/api.js";
import { button, select, steadyButton } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { phonesSheet } from "../sheets/phones.js";
import { isFeeding, startFeeding, stopFeeding } from "./feed.js";
import { hasPicture, picture } from "./picture.js";
import { cameraNotes, isWatching } from "./tools.js";

const OTHERS = { browser: "This browser's camera", phone: "A phone", none: "No camera" };
const STEPS = [
  "Point the camera down at the table, from about a forearm's length above. A slant is fine.",
  "Prop it so that it stays still: a stack of books will do.",
  "Put a few dice down. Each should get a ring with its number. Nothing is scored until you tap Done.",
];
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.04;
const REMINDER = 2000; // milliseconds

/** @type {{corner: number[], area: number[] | null} | null} */
let drag = null;

export async function placingSheet() {
  /** @type {Sent.CameraChoices | null} */
  let cameras = null;
  const say = (/** @type {boolean} */ placing) =>
    ask("/api/placing", { placing }).catch(() => null);
  const reminding = setInterval(() => document.hidden || say(true), REMINDER);

  /** @param {string} camera */
  async function choose(camera) {
    stopFeeding();
    const chosen = await attempt("/api/host/cameras", { camera });
    cameras = chosen ?? cameras;
    if (chosen && camera === "browser") startFeeding();
    if (chosen && camera === "phone") phonesSheet();
  }

  const view = () => [
    cameras && chooser(cameras, choose),
    el(
      "ol.steps",
      {},
      STEPS.map((step) => el("li", {}, step)),
    ),
    isWatching() && hasPicture() && rollingArea(),
    el(
      "div.stack",
      { role: "status" },
      cameraNotes().map((note) => el("p.warning", {}, note)),
    ),
    el(
      "p.note",
      {},
      "Drag over the picture to mark a rolling area: the rest is then ignored. ",
      "Pictures stay on your own devices, and are not stored. ",
      "If it misreads a face of your dice, correct it once or twice, and it learns.",
    ),
    el(
      "div.buttons",
      {},
      !state().host && isFeeding() && button("Stop being the camera", stopFeeding),
      button("Use the whole picture", () => attempt("/api/area", { area: null })),
      state().host &&
        steadyButton("Forget our dice", state().camera.knows_dice, () =>
          attempt("/api/host/forget-dice", {}),
        ),
      state().host &&
        state().camera.forgot_dice &&
        button("Bring back our dice", () => attempt("/api/host/restore-dice", {})),
      button("Done", closeSheet, { class: "main" }),
    ),
  ];
  const onclose = () => {
    clearInterval(reminding);
    say(false);
  };
  openSheet("Place the camera", view, { form: true, onclose });
  say(true);
  cameras = state().host ? await attempt("/api/host/cameras", {}) : null;
  redraw();
}

/** @param {Sent.CameraChoices} cameras @param {(camera: string) => any} choose */
function chooser({ webcams, chosen }, choose) {
  /** @type {[string, string][]} */
  const options = [
    ...webcams.map((name) => /** @type {[string, string]} */ ([name, name])),
    ...Object.entries(OTHERS),
  ];
  const wanted = state().camera.source === "none" ? "none" : chosen === "" ? webcams[0] : chosen;
  const current = options.find(([value]) => value === wanted)?.[0] ?? "";
  if (!current) options.unshift(["", chosen === null ? "The one given at the start" : "Choose…"]);
  return el(
    "label",
    {},
    "Camera",
    select(options, current, (value) => value && choose(value)),
  );
}

/** By dragging; or by the arrow keys, which move the area, and with Shift change its size. */
function rollingArea() {
  const area = drag?.area ?? state().camera.area;
  const inset =
    area &&
    [area[1], 1 - area[2], 1 - area[3], area[0]].map((share) => `${share * 100}%`).join(" ");
  return el(
    "div.marking",
    {
      tabindex: 0,
      role: "application",
      "aria-label": "Rolling area. Arrows move it; Shift and arrows resize it.",
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        drag = { corner: shareAt(event), area: null };
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (!drag) return;
        const [[x, y], [u, v]] = [shareAt(event), drag.corner];
        drag.area = [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
      },
      onlostpointercapture: async () => {
        const area = drag?.area;
        drag = null;
        if (area) await attempt("/api/area", { area });
      },
      onkeydown: nudge,
    },
    picture(true),
    inset && el("div.area", { style: { inset } }),
  );
}

/** @param {number} share */
const clamp = (share) => Math.min(1, Math.max(0, share));

/** @param {PointerEvent} event */
function shareAt(event) {
  const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return [
    clamp((event.clientX - box.left) / box.width),
    clamp((event.clientY - box.top) / box.height),
  ];
}

/** @param {KeyboardEvent} event */
function nudge(event) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  const area = (state().camera.area ?? [0, 0, 1, 1]).map((share, side) =>
    clamp(share + (event.shiftKey && side < 2 ? 0 : way[side % 2] * KEY_STEP)),
  );
  attempt("/api/area", { area });
}
